package catalog

import (
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Form is the shape of expression that a pattern picks.
type Form uint8

// The forms, one for each of a Row's lists of patterns.
const (
	CallForm Form = iota
	IndexForm
	MemberForm
	ValueForm
	forms
)

// Pattern is one pattern of one row.
type Pattern struct {
	Text string
	Row  *Row
	// start and end are the letters around the stars in the last part of an open pattern.
	start, end string
}

// MayEndIn tells cheaply whether the last part of an open pattern can fit a name, in any case.
func (p *Pattern) MayEndIn(name string) bool {
	if len(name) < len(p.start)+len(p.end) || p.end != "" && (name[len(name)-1]^p.end[len(p.end)-1])&initialMask != 0 {
		return false
	}
	return strings.EqualFold(name[:len(p.start)], p.start) && strings.EqualFold(name[len(name)-len(p.end):], p.end)
}

// Index finds the few patterns that could match an expression by the expression's last name.
type Index struct {
	Libraries []*Library

	byName [forms]map[string][]Pattern
	// lengths has a bit for the length of each name, by its first letter, which spares most names the map.
	lengths [forms][initialMask + 1]uint64
	// open holds the patterns whose last part has a "*".
	open  [forms][]Pattern
	fills map[string]bool
}

const (
	longestName = 64
	// initialMask folds the cases of a letter together.
	initialMask = 31
)

// Folders lists the catalogue's folders.
var Folders = []string{
	"common",
	"go",
	"python",
	"javascript",
	"java",
	"csharp",
	"ruby",
	"php",
	"rust",
	"shell",
	"template",
	"other",
}

var indexes = func() map[string]func() (*Index, error) {
	common := sync.OnceValues(func() ([]*Library, error) { return Folder("common") })
	all := map[string]func() (*Index, error){}
	for _, folder := range Folders[1:] {
		all[folder] = sync.OnceValues(func() (*Index, error) {
			own, err := Folder(folder)
			if err != nil {
				return nil, err
			}
			shared, err := common()
			return NewIndex(append(own, shared...)), err
		})
	}
	return all
}()

// For returns the index of a language's libraries, read on first use. It is nil for a language that has none.
func For(language fact.Language) (*Index, error) {
	if index := indexes[string(language.Family())]; index != nil {
		return index()
	}
	return nil, nil
}

// NewIndex indexes libraries. Earlier rows come first among the candidates.
func NewIndex(libraries []*Library) *Index {
	x := &Index{Libraries: libraries, fills: map[string]bool{}}
	for form := range x.byName {
		x.byName[form] = map[string][]Pattern{}
	}
	for _, library := range libraries {
		for i := range library.Rows {
			row := &library.Rows[i]
			for form, patterns := range [forms][]string{row.Call, row.Index, row.Member, row.Value} {
				for _, pattern := range patterns {
					x.add(Form(form), Pattern{Text: pattern, Row: row})
				}
			}
		}
	}
	return x
}

func (x *Index) add(form Form, pattern Pattern) {
	names := []string{LastPart(pattern.Text)}
	if pattern.Row.Fills != nil {
		x.fills[names[0]] = true
	}
	switch {
	case pattern.Text == ".":
		names = nil
		for _, source := range pattern.Row.Library.Imports {
			names = append(names, LastPart(source))
		}
	case pattern.Row.Guess:
		pattern.Text = strings.ToLower(pattern.Text)
	}
	for _, name := range names {
		if strings.Contains(name, "*") {
			open := pattern
			open.start, open.end = name[:strings.IndexByte(name, '*')], name[strings.LastIndexByte(name, '*')+1:]
			x.open[form] = append(x.open[form], open)
		} else {
			key := strings.ToLower(name)
			x.lengths[form][key[0]&initialMask] |= 1 << len(key)
			x.byName[form][key] = append(x.byName[form][key], pattern)
		}
	}
}

// Named returns the patterns of a form that end in a name, in any case. It is asked for every name in a repository.
func (x *Index) Named(form Form, name string) []Pattern {
	var lower [longestName]byte
	if name == "" || len(name) >= longestName || x.lengths[form][name[0]&initialMask]&(1<<len(name)) == 0 {
		return nil
	}
	for i := range len(name) {
		if lower[i] = name[i]; name[i] >= 'A' && name[i] <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return x.byName[form][string(lower[:len(name)])]
}

// Open returns the patterns of a form that may end in any name.
func (x *Index) Open(form Form) []Pattern { return x.open[form] }

// Fills tells whether some call of this name stores its result in an argument.
func (x *Index) Fills(name string) bool { return x != nil && x.fills[name] }
