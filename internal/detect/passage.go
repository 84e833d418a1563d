package detect

import (
	"sort"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// Passage is a string in a language of its own, such as a query, with the place of each of its bytes.
type Passage struct {
	Text   string
	pieces []fact.Node
	starts []int
}

// PassageOf joins a Literal or a Text. For each hole it takes what fill returns, which is given the text before it.
func PassageOf(n fact.Node, fill func(before string) string) Passage {
	var p Passage
	var text strings.Builder
	var add func(n fact.Node)
	add = func(n fact.Node) {
		if n.Kind() == fact.Text {
			for item := range n.Kids(fact.Item) {
				add(item)
			}
			return
		}
		p.pieces, p.starts = append(p.pieces, n), append(p.starts, text.Len())
		if n.Kind() == fact.Literal {
			text.WriteString(n.Name())
		} else {
			text.WriteString(fill(text.String()))
		}
	}
	add(n)
	p.Text = text.String()
	return p
}

// Place returns where an offset of the text stands.
func (p Passage) Place(offset int) fact.Place {
	i := sort.SearchInts(p.starts, offset+1) - 1
	if i < 0 {
		return fact.Place{}
	}
	if p.pieces[i].Kind() != fact.Literal {
		return p.pieces[i].At()
	}
	return p.pieces[i].At().Plus(offset - p.starts[i])
}
