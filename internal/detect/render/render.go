// Package render finds the places that render or include each template, with the variables that they give it.
// The evaluator treats such a place as a call, so that a value is followed into a page as it is into a function.
package render

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// Index holds the places that render each template.
type Index map[*fact.File][]resolve.Render

// Renders returns the places that render a template, by file and position.
func (x Index) Renders(template *fact.File) []resolve.Render { return x[template] }

// place is a Render whose template is not yet looked up.
type place struct {
	resolve.Render
	// template is the end of the template's path, without extensions. With a final "/" it is every file of a folder.
	template string
}

// finder gathers the places in one file.
type finder struct {
	*resolve.Evaluator
	file   *fact.File
	places []place
}

func (f *finder) add(template string, render resolve.Render) {
	if template != "" {
		f.places = append(f.places, place{render, template})
	}
}

// frameworks lists the readers. Each passes over the files that are not its own.
var frameworks = []func(*finder){findCalls, findRails, findDjangoViews, findSpringViews}

// Find reads every file for the templates that it renders.
func Find(scan *detect.Scan) Index {
	templates := map[string][]*fact.File{}
	for _, file := range scan.Files {
		if file.Language != fact.Template {
			continue
		}
		for _, key := range []string{withoutExtensions(file.Path), path.Dir(file.Path) + "/"} {
			for more := true; more; _, key, more = strings.Cut(key, "/") {
				templates[key] = append(templates[key], file)
			}
		}
	}
	x := Index{}
	if len(templates) == 0 {
		return x
	}
	find := func(e *resolve.Evaluator, file *fact.File) []place {
		f := &finder{Evaluator: e, file: file}
		if !file.Test && (file.Language.IsCode() || file.Language == fact.Template) {
			for _, framework := range frameworks {
				framework(f)
			}
		}
		return f.places
	}
	for _, p := range slices.Concat(resolve.EachFile(scan.Program, pass.New("renders"), find)...) {
		for _, file := range meant(scan, p, templates[p.template]) {
			x[file] = append(x[file], p.Render)
		}
	}
	return x
}

// meant picks, among the files whose paths end as a place's template does, those of its own project that stand
// directly in a folder of templates. Where none does, it keeps the others.
func meant(scan *detect.Scan, p place, files []*fact.File) []*fact.File {
	own := scan.Projects.Of(p.At.File().Path)
	files = preferring(files, func(file *fact.File) bool { return scan.Projects.Of(file.Path) == own })
	return preferring(files, func(file *fact.File) bool {
		root := strings.TrimSuffix(withoutExtensions(file.Path), p.template)
		return slices.Contains([]string{"templates", "views", "jinja2"}, path.Base(root))
	})
}

func preferring(files []*fact.File, isBetter func(*fact.File) bool) []*fact.File {
	if !slices.ContainsFunc(files, isBetter) {
		return files
	}
	return slices.DeleteFunc(slices.Clone(files), func(file *fact.File) bool { return !isBetter(file) })
}

func withoutExtensions(file string) string {
	folder, base := path.Split(file)
	base, _, _ = strings.Cut(base, ".")
	return folder + base
}

// text returns the constant text of an expression, or "".
func (f *finder) text(n fact.Node) string {
	text, _ := f.Eval(n).Constant()
	return text
}

func bind(pair fact.Node) resolve.Binding {
	return resolve.Binding{Name: pair.Kid(fact.Key).Name(), Value: pair.Kid(fact.Value)}
}
