package explain

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// sayWhyUnread explains a file that has no facts. Its error is for one that does not exist.
func (x *Explanation) sayWhyUnread(result *engine.Result) error {
	info, err := fs.Stat(result.Scan.Tree, x.File)
	switch {
	case len(x.Reasons) > 0:
	case err != nil:
		if nearest := near.Name(x.File, result.Scan.Paths); nearest != "" {
			return fmt.Errorf("there is no file %s; the nearest is %s", x.File, nearest)
		}
		return fmt.Errorf("there is no file %s below the root", x.File)
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name a file and a line in it", x.File)
	case result.Scan.Settings.Excludes(x.File):
		x.say("This file is not read: `exclude` in .shadowscan.yaml names it.")
	case !slices.Contains(result.Scan.Paths, x.File):
		x.say("This file is not read: git ignores it, it is a link, or its folder holds vendored or built code.")
	default:
		x.say("This file gives no facts: it is empty, binary, minified or data, or of a type that has no reader. " +
			"If it is text, diff and impact still search it for names to check.")
	}
	return nil
}

const helperAdvice = "If its argument names a resource, add it to `helpers` in .shadowscan.yaml."

var evidence = map[string]string{
	resource.Spelled.String():    "the name stands in a place that is known to take one",
	resource.Typed.String():      "a value that stands for it was followed to this line",
	resource.Convention.String(): "a framework's rule gives that name, so it may be broken but is never called unknown",
	resource.NameOnly.String():   "the word matches, and nothing more, so it fails no run",
}

func (r reader) giveReasons(nodes []fact.Node) {
	r.sayWhyFound()
	for _, lost := range r.Unresolved {
		if lost.Reason != "" {
			r.say("The analysis stopped on line %d: %s.", lost.Line, lost.Reason)
		} else {
			r.say("The name of the %s is computed, and could not be followed to a constant.", lost.Kind)
		}
	}
	for _, n := range nodes {
		if !r.hasSiteIn(n) {
			r.sayWhyMissed(n)
		}
	}
	start := fact.Place{File: r.file, Offset: firstWord(r.file, r.Line)}
	switch {
	case len(r.Sites) > 0:
	case r.Quote == "":
		r.say("The line is empty.")
	case r.file.InComment(start.Offset):
		r.say("The line is a comment, and comments give no sites.")
	case r.file.Language == fact.Other:
		r.say("Only the literals of this language are read: SQL, URLs and paths that look like what they are.")
	case len(r.Reasons) == 0:
		r.say("No site: nothing on this line is known to name a resource.")
	}
	if slices.Contains(r.result.Report.Stats.PartlyRead, r.File) {
		r.say("This file has syntax errors, or syntax newer than its grammar; only its sound parts were read.")
	}
	if !resource.IsLive(start) {
		r.say("This is a test or generated code, where only broken references are findings.")
	}
}

func (r reader) sayWhyFound() {
	found := map[string][]string{}
	for _, site := range r.Sites {
		if !slices.Contains(found[site.Evidence], site.Resource) {
			found[site.Evidence] = append(found[site.Evidence], site.Resource)
		}
	}
	for _, site := range r.Sites {
		r.say("Found %s: %s.", strings.Join(found[site.Evidence], ", "), evidence[site.Evidence])
	}
	if slices.ContainsFunc(r.Sites, func(s report.Site) bool { return strings.HasPrefix(s.Resource, "column:?.") }) {
		r.say("The table of a column with `?` could not be told, so no schema can check it.")
	}
	if slices.ContainsFunc(r.Sites, func(s report.Site) bool { return s.Migration && s.Access.IsUse() }) {
		r.say("What a migration uses is history, and a later one does not break it.")
	}
}

// hasSiteIn tells whether a site stands at a name, or anywhere in a call or text.
func (r reader) hasSiteIn(n fact.Node) bool {
	span := n.Span()
	if n.Kind() == fact.Member {
		span.Start = n.At().Offset
	}
	return slices.ContainsFunc(r.result.Sites, func(site resource.Site) bool {
		return site.At.File == r.file && span.Start <= site.At.Offset && site.At.Offset < span.End
	})
}

func (r reader) sayWhyMissed(n fact.Node) {
	switch n.Kind() {
	case fact.Call, fact.Index:
		switch sites, rows := r.spelledElsewhere(n), r.rows(n); {
		case len(sites) > 0:
			r.say("A site stands where its name is spelled, so this line's are %s.", strings.Join(sites, ", "))
		case len(rows) > 0:
			r.sayWhyRejected(n, rows)
		case n.Kind() == fact.Call && r.takesText(n):
			r.sayWhyUnmatched(n)
		}
	case fact.Member:
		if id := r.namesake(n.Name()); id != "" {
			r.say("%s is spelled like %s, but %s is not known to be a record or setting that has it. If that name is "+
				"removed, diff lists this line to check.", nameOf(n), id, nameOf(n.Kid(fact.Object)))
		}
	case fact.Literal:
		if id := r.namesake(n.Name()); id != "" && visible(n.Name(), n.At()) == n.Name() {
			r.say("%q is spelled like %s, but reaches no place that is known to take one. If that name is removed, "+
				"diff lists this line to check.", n.Name(), id)
		}
	}
}

// spelledElsewhere returns the sites in the texts that a call takes from other lines.
func (r reader) spelledElsewhere(n fact.Node) (sites []string) {
	for operand := range n.Children() {
		for _, leaf := range r.e.Eval(operand).Leaves() {
			for _, site := range r.result.Sites {
				offset := site.At.Offset - leaf.At.Offset
				isInside := site.At.File == leaf.At.File && 0 <= offset && offset < len(leaf.Text)
				if leaf.Kind == resolve.Literal && isInside {
					sites = append(sites, site.Resource()+" at "+location(site.At))
				}
			}
		}
	}
	return sites
}

// sayWhyRejected explains a call that a row matched, and that gave no site.
func (r reader) sayWhyRejected(call fact.Node, rows []*catalog.Row) {
	for _, row := range rows {
		switch {
		case row.Names != nil && row.Names.Shape != "":
			r.say("%s names a resource of kind %s only where its text has the shape %q, and this has not. %s",
				nameOf(call), row.Names.Kind, row.Names.Shape, helperAdvice)
		case row.SQL != nil:
			r.say("%s may take SQL, but its text is not known, or names no table.", nameOf(call))
		}
	}
}

func (r reader) takesText(call fact.Node) bool {
	for argument := range call.Args() {
		if r.e.Eval(argument).IsText() {
			return true
		}
	}
	return false
}

func (r reader) sayWhyUnmatched(call fact.Node) {
	switch callee := r.e.Eval(call.Kid(fact.Callee)); callee.Kind {
	case resolve.Func, resolve.Class:
		r.say("%s was followed into %s, where its text reaches no known call.", nameOf(call), definition(callee.Node))
	case resolve.External:
		r.say("The catalogue has no row for %s. %s", callee.Text, helperAdvice)
	default:
		r.say("What %s calls is not known. %s", nameOf(call), helperAdvice)
	}
}

// namesake names the declared resources that have a name in some casing, or returns "".
func (r reader) namesake(name string) string {
	const most = 3
	letters := func(text string) string { return strings.ToLower(strings.Join(casing.Words(text), "")) }
	wanted := letters(name)
	var exact, alike []string
	for _, site := range r.result.Report.Sites {
		switch bare := resource.Bare(site.Resource); {
		case site.Access != report.Declare || wanted == "":
		case bare == name:
			exact = append(exact, site.Resource)
		case letters(bare) == wanted:
			alike = append(alike, site.Resource)
		}
	}
	if len(exact) == 0 {
		exact = alike
	}
	ids := slices.Compact(slices.Sorted(slices.Values(exact)))
	if len(ids) > most {
		ids = append(ids[:most], fmt.Sprintf("%d more", len(ids)-most))
	}
	return strings.Join(ids, " or ")
}
