package template

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// rootNames holds the names of the folders in which engines look for templates.
type rootNames []string

func rootsOf(scan *detect.Scan) (roots rootNames) {
	for _, library := range scan.Libraries() {
		if library.Templates != nil {
			roots = append(roots, library.Templates.Folders...)
		}
		for _, rule := range library.Declares {
			for _, pattern := range rule.Files {
				if rule.Kind == string(Kind) {
					roots = append(roots, strings.Trim(pattern, "*/"))
				}
			}
		}
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// below returns the path of a file below its folder of templates.
func (r rootNames) below(file string) string {
	if folders := r.around(file); len(folders) > 0 {
		return file[len(folders[0]):]
	}
	return file
}

// around returns the folders of those names that hold a file, outermost first, each with its final "/".
func (r rootNames) around(file string) (folders []string) {
	end := 0
	for part := range strings.SplitSeq(path.Dir(file), "/") {
		// Other folders named Pages hold a front end's components.
		isOwn := part != "Pages" || strings.HasSuffix(file, ".cshtml")
		if end += len(part) + 1; isOwn && slices.Contains(r, part) {
			folders = append(folders, file[:end])
		}
	}
	return folders
}

// spelledFolder returns the folder below a root that a string names, from that root on: "templates/mail/" for
// "./templates/mail/*.html". It returns "" for any other string.
func (r rootNames) spelledFolder(text string) string {
	if !strings.Contains(text, "/") || len(text) > 200 {
		return ""
	}
	text = path.Clean(text[:strings.IndexAny(text+"*", "*%")])
	if folders := r.around(text); len(folders) > 0 && path.Ext(text) == "" {
		return path.Join(path.Base(folders[0]), text[len(folders[0]):]) + "/"
	}
	return ""
}

// file is a file that may be a template.
type file struct {
	path string
	// roots holds the folders around it that have an engine's name for them.
	roots []string
	// isNamed is set if a use names the file, and mayBeUsed if one may.
	isNamed, mayBeUsed bool
}

// isPage tells by its name whether a file is written for a template engine.
func isPage(name string) bool {
	ending := path.Ext(name)
	if ending == "" || lex.Among(ending, ".razor .astro .aspx") {
		return false
	}
	return fact.ByEnding(ending) == fact.Template || isBlade(name) || lex.Among(ending, ".mjml .jbuilder .builder")
}

// mayBeInRoot tells whether a file that is no page is a template if it stands in a folder of them.
func mayBeInRoot(name string) bool {
	ending := path.Ext(name)
	return !fact.ByEnding(ending).IsCode() || lex.Among(ending, ".php .phtml .js")
}

// bare returns a file's path without the endings that its engine adds to a name.
func bare(file string) string {
	if lex.EndsWith(file, railsEndings...) {
		return path.Join(path.Dir(file), stem(file))
	}
	return strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), ".blade")
}

// stem returns a file's base name up to its first dot.
func stem(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return name
}

// spellings returns the ways in which a name, which is the end of a file's path, may be written.
func spellings(name string) []string {
	all := []string{name}
	if isPage(name) || lex.EndsWith(name, ".php", ".phtml") {
		all = append(all, bare(name))
	}
	if strings.HasSuffix(name, ".php") {
		all = append(all, dotted(bare(name)))
	}
	if lex.EndsWith(name, railsEndings...) {
		all = append(all, strings.TrimSuffix(name, path.Ext(name)))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// impliesEnding tells whether a file's engine is usually given names without their endings.
func impliesEnding(file string) bool {
	return lex.EndsWith(file, railsEndings...) ||
		lex.EndsWith(file, ".php", ".pug", ".jade", ".ejs", ".hbs", ".handlebars", ".cshtml", ".jsp")
}
