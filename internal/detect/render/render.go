// Package render finds the places that render or include each template, with the variables that they give it.
// The evaluator treats such a place as a call, so that a value is followed into a page as it is into a function.
package render

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/template"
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
	// template is the template's name, or the end of its path. With a final "/" it is every file of a folder.
	template string
}

// finder gathers the places in one file.
type finder struct {
	*resolve.Evaluator
	file   *fact.File
	places []place
}

func (f *finder) add(name string, render resolve.Render) {
	if name != "" {
		f.places = append(f.places, place{render, name})
	}
}

// frameworks lists the readers. Each passes over the files that are not its own.
var frameworks = []func(*finder){findCalls, findRails, findDjangoViews, findSpringViews}

// Find reads every file for the templates that it renders.
func Find(scan *detect.Scan) Index {
	x := Index{}
	if !slices.ContainsFunc(scan.Files, func(file *fact.File) bool { return file.Language == fact.Template }) {
		return x
	}
	templates := template.NewFinder(scan)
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
		for _, file := range templates.Find(p.template, p.At.File()) {
			x[file] = append(x[file], p.Render)
		}
	}
	return x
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
