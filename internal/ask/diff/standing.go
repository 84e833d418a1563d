package diff

import (
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/symbol"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// standingUses returns the base's uses of removed names whose lines still stand, at their present places.
//
// A change often removes a name together with what tied the code to it, such as a column with its model's field.
// The work tree alone then shows no use, though each line that had one now fails.
func (c *change) standingUses() (standing []rule.Reference) {
	var binders map[string][]*fact.File
	for _, r := range rule.Missing(c.base.Sites, c.names) {
		use := r.Site
		// The work tree shows the uses of routes and keys whatever the handlers do.
		isGone := r.Verdict.State == resource.Gone && use.Kind != resource.Route && use.Kind != resource.Key
		// A convention that still holds has a site in the work tree, and an option on another line may have ended it.
		isImpliedSymbol := use.Kind == symbol.Kind && use.Evidence.IsAssumed()
		if !isGone || isImpliedSymbol || c.base.Found.Namespaces.Lookup(use).State != resource.Live {
			continue
		}
		if binders == nil {
			binders = bindersOf(c.base.Sites)
		}
		words := wordsOf(use)
		at, stands := c.placeNow(use.At)
		if !stands || !spells(lineAt(at), words) || c.meansOther(use, at) {
			continue
		}
		owners := slices.Concat(binders[use.Resource()], binders[resource.TableOf(use.Resource())])
		if !c.isDefinedAnew(at, words, owners) {
			r.Site.At = at
			standing = append(standing, r)
		}
	}
	return standing
}

// bindersOf returns, for each resource, the files whose definitions stand for it.
func bindersOf(sites []resource.Site) map[string][]*fact.File {
	binders := map[string][]*fact.File{}
	for _, site := range sites {
		if id := site.Resource(); site.Access == report.Bind && !slices.Contains(binders[id], site.At.File) {
			binders[id] = append(binders[id], site.At.File)
		}
	}
	return binders
}

// placeNow returns where a place of the base is in the work tree, if its line is unchanged and no comment.
func (c *change) placeNow(at fact.Place) (now fact.Place, stands bool) {
	file := c.headFiles[c.pathNow(at.File.Path)]
	if file == nil {
		return now, false
	}
	line := c.edit(file.Path).lineNow(at.Line())
	if line == 0 {
		return now, false
	}
	// Indentation may differ.
	start := func(file *fact.File, line int) int {
		span := file.LineSpan(line)
		return span.End - len(strings.TrimLeft(file.Source[span.Start:span.End], " \t"))
	}
	now = fact.Place{File: file, Offset: start(file, line) + at.Offset - start(at.File, at.Line())}
	return now, !file.InComment(now.Offset)
}

func lineAt(at fact.Place) string {
	span := at.File.LineSpan(at.Line())
	return at.File.Source[span.Start:span.End]
}

// wordsOf returns the folded names by which a line may spell a use: the resource's own, and that of its symbol.
func wordsOf(use resource.Site) []string {
	name := resource.Bare(use.Resource())
	if use.Kind == resource.Column {
		// A foreign key is spelled as its relation.
		name = strings.TrimSuffix(name, "_id")
	}
	if use.Kind == resource.File || strings.Contains(name, "/") {
		name, _, _ = strings.Cut(path.Base(name), ".")
	}
	words := []string{name[strings.LastIndexAny(name, ".:")+1:]}
	if field := strings.TrimPrefix(use.Symbol.Name(), "$"); field != "" && use.Kind == resource.Column {
		words = append(words, field)
	}
	for i, word := range words {
		words[i] = catalog.FoldedSpelling.Key(word)
	}
	return words
}

// spells tells whether a line holds one of some folded words.
func spells(line string, words []string) bool {
	folded := catalog.FoldedSpelling.Key(line)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(folded, word) })
}

// meansOther tells whether the work tree's own reading of a place shows that it no longer needs the base's resource.
func (c *change) meansOther(use resource.Site, at fact.Place) bool {
	sites := c.head.Sites
	byPlace := func(site resource.Site, at fact.Place) int { return site.At.Compare(at) }
	i, _ := slices.BinarySearchFunc(sites, at, byPlace)
	for ; i < len(sites) && sites[i].At.Compare(at) == 0; i++ {
		now := sites[i]
		hasOwner := !strings.HasPrefix(now.Name, "?.") && now.Evidence != resource.NameOnly
		if now.Kind == use.Kind && hasOwner && c.names.Lookup(now).State != resource.Unknown {
			return true
		}
	}
	// A statement that was edited on another line may now give the word another meaning, as an alias does.
	text := at.Node()
	for text.Parent().Kind() == fact.Text {
		text = text.Parent()
	}
	if !text.OK() {
		return c.edit(at.File.Path).isChanged()
	}
	isText := text.Kind() == fact.Literal || text.Kind() == fact.Text
	return isText && c.edit(at.File.Path).touches(at.File.Line(text.Span().Start), at.File.Line(text.Span().End))
}

// isDefinedAnew tells whether the change writes the name again, as a property or an alias, say: in the function that
// holds the use, or in a file that used to bind the resource. The line is then one to check, and not sure to break.
func (c *change) isDefinedAnew(at fact.Place, words []string, binders []*fact.File) bool {
	var written []string
	if holder := at.Node().Definition(); holder.OK() {
		written = c.edit(at.File.Path).added(at.File.Line(holder.Span().Start), at.File.Line(holder.Span().End))
	}
	for _, file := range c.withAncestors(binders) {
		written = append(written, c.edit(c.pathNow(file.Path)).added(1, math.MaxInt)...)
	}
	return slices.ContainsFunc(written, func(line string) bool { return defines(line, words) })
}

// withAncestors adds to some files those that their classes now inherit from or mix in.
func (c *change) withAncestors(files []*fact.File) []*fact.File {
	all, e := slices.Clone(files), c.head.Scan.NewEvaluator()
	for _, file := range files {
		now := c.headFiles[c.pathNow(file.Path)]
		if now == nil || !now.Language.IsCode() {
			continue
		}
		for class := range now.Root().Below(fact.Class) {
			ancestors, _ := e.Ancestors(class)
			for _, ancestor := range ancestors {
				if ancestor.File() != now && !slices.Contains(all, ancestor.File()) {
					all = append(all, ancestor.File())
				}
			}
		}
	}
	return all
}

// defines tells whether a line has one of some folded words as a whole identifier, or as its accessor.
func defines(line string, words []string) bool {
	isGap := func(c rune) bool { return c != '_' && c != '-' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	for identifier := range strings.FieldsFuncSeq(line, isGap) {
		folded := catalog.FoldedSpelling.Key(identifier)
		accessed := strings.TrimSuffix(strings.TrimPrefix(folded, "get"), "attribute")
		related := strings.TrimSuffix(folded, "id")
		if slices.Contains(words, folded) || slices.Contains(words, accessed) || slices.Contains(words, related) {
			return true
		}
	}
	return false
}
