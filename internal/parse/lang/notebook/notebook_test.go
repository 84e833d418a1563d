package notebook

import (
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

const sample = `{"cells": [
 {"cell_type": "markdown", "source": ["prose"]},
 {"cell_type": "code", "source": ["!pip list\n", "q = \"\"\"a\n", "b \"c\" d\"\"\"\n", "# note"]},
 {"cell_type": "code", "source": "%%sql\nSELECT 1"}]}`

func TestTextKeepsItsPlaces(t *testing.T) {
	file := &fact.File{Path: "a.ipynb", Language: fact.Python, Source: sample}
	if err := Read(file); err != nil {
		t.Fatal(err)
	}
	var texts []string
	for variable := range file.Root().Below(fact.Var) {
		text, _ := variable.Kid(fact.Value).Constant()
		texts = append(texts, text)
	}
	if len(texts) != 2 || texts[0] != "a\nb \"c\" d" || texts[1] != "SELECT 1 " {
		t.Errorf("the variables hold %q", texts)
	}
	for n := range file.Root().Below(fact.Literal) {
		if at := n.At().Offset; len(n.Name()) > 1 && sample[at:at+len(n.Name())] != n.Name() {
			t.Errorf("%q does not stand at %d", n.Name(), at)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		file := &fact.File{Path: "a.ipynb", Language: fact.Python, Source: text}
		for id, err := 0, Read(file); err == nil && id < file.Len(); id++ {
			if n := file.Node(id); n.Span().Start > n.Span().End || n.Span().End > len(text) {
				t.Errorf("%s lies outside the text", n)
			}
		}
	})
}
