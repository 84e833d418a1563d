package resolve

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Spelling is one way that a value can read: Literals and holes, in order. A hole is any value that is no Literal.
type Spelling []*Value

// Spellings multiplies out the choices of a short text, such as a name or a URL. An Optional part is read both
// ways, and a Repeat as a hole. So is a choice that would pass spellingsLimit.
func (v *Value) Spellings() []Spelling { return spell([]Spelling{nil}, v) }

func spell(starts []Spelling, v *Value) []Spelling {
	switch {
	case v.Kind == Text:
		for _, item := range v.Items {
			starts = spell(starts, item)
		}
		return starts
	case v.Kind == Choice || v.Kind == Optional:
		// Each way appends to a start of its own.
		for i := range starts {
			starts[i] = slices.Clip(starts[i])
		}
		var all []Spelling
		if v.Kind == Optional {
			all = slices.Clone(starts)
		}
		for _, item := range v.Items {
			if len(all) <= spellingsLimit.Max {
				all = append(all, spell(slices.Clone(starts), item)...)
			}
		}
		if len(all) <= spellingsLimit.Max {
			return all
		}
	case v.Kind == Literal && v.Text == "":
		return starts
	}
	for i, start := range starts {
		if len(start) < piecesLimit.Max {
			starts[i] = append(start, start.next(v))
		} else if len(start) == piecesLimit.Max {
			// One hole stands for the rest.
			starts[i] = append(start, onHeap.newValue(Unknown, v.Node))
		}
	}
	return starts
}

// next returns a piece as it reads after s. A number is a hole, as in /users/42, but for the version in /api/v2.
func (s Spelling) next(v *Value) *Value {
	if v.Kind != Number || v.Node.Kind() != fact.Number || len(s) == 0 || strings.Trim(v.Text, "0123456789") != "" {
		return v
	}
	if last := s[len(s)-1]; last.Kind == Literal && strings.HasSuffix("/"+last.Text, "/v") && v.Text != "" {
		return onHeap.literal(v.Text, v.Node.At(), v.Node)
	}
	return v
}

// String writes the spelling with "{}" for each run of holes.
func (s Spelling) String() string {
	var out strings.Builder
	for i, piece := range s {
		switch {
		case piece.Kind == Literal:
			out.WriteString(piece.Text)
		case i == 0 || s[i-1].Kind == Literal:
			out.WriteString("{}")
		}
	}
	return out.String()
}

// Holes returns the pieces that are not constant.
func (s Spelling) Holes() []*Value {
	return slices.DeleteFunc(slices.Clone(s), func(piece *Value) bool { return piece.Kind == Literal })
}

// Constant returns v's text if it has exactly one, without holes.
func (v *Value) Constant() (string, bool) {
	switch v.Kind {
	case Literal:
		return v.Text, true
	case Text:
		var out strings.Builder
		for _, item := range v.Items {
			text, ok := item.Constant()
			if !ok {
				return "", false
			}
			out.WriteString(text)
		}
		return out.String(), true
	}
	return "", false
}

// Place returns where v is spelled, or where it is used if a symbol stands for all of it.
func (v *Value) Place() fact.Place {
	switch {
	case v.Use.OK():
		return v.Use.At()
	case v.Kind == Literal && v.At.File != nil:
		return v.At
	}
	return v.Node.At()
}

// Leaves returns the Literals and holes of v in order, each option of each choice once. Nothing is multiplied out,
// so it suits a long text such as a statement with many optional clauses.
func (v *Value) Leaves() []*Value {
	var leaves []*Value
	var visit func(*Value)
	visit = func(v *Value) {
		switch v.Kind {
		case Text, Choice, Optional, Repeat:
			for _, item := range v.Items {
				visit(item)
			}
		default:
			leaves = append(leaves, v)
		}
	}
	visit(v)
	return leaves
}

// WithDefaults returns v with each setting that has a fallback replaced by that fallback.
func (v *Value) WithDefaults() *Value {
	if v.Default != nil {
		return v.Default.WithDefaults()
	}
	if v.Kind != Text && v.Kind != Choice && v.Kind != Optional {
		return v
	}
	c := onHeap.copy(v)
	c.Items = make([]*Value, len(v.Items))
	for i, item := range v.Items {
		c.Items[i] = item.WithDefaults()
	}
	return c
}
