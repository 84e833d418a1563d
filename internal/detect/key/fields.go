package key

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// Layout is what a serialiser makes of a class.
type Layout struct {
	Fields []Field
	// Inlined holds the types whose keys stand among the class's own: embedded structs, and the targets of aliases.
	Inlined []fact.Node
	// Model is the expression for a model whose attributes are keys too, but for those in Except.
	Model  fact.Node
	Except []string
	// Partial is set where code or a library's class may add keys.
	Partial bool
}

// Field is one key of a class.
type Field struct {
	Key string
	// Node is the definition, or the entry of a list, that gives the key. Holds is the type of its value, or an
	// expression for the class that serialises it.
	Node, Holds fact.Node
	// Assumed is set where a setting of the application may spell the key in another casing.
	Assumed bool
}

// LayoutOf returns the keys that a class has on one side of an exchange, by the rules of its language's libraries.
func LayoutOf(e *resolve.Evaluator, class fact.Node, side keys.Side) Layout {
	for _, language := range []func(*resolve.Evaluator, fact.Node, keys.Side) (Layout, bool){
		goLayout, pythonLayout, jvmLayout, csharpLayout, serdeLayout,
	} {
		if layout, applies := language(e, class, side); applies {
			return layout
		}
	}
	return plainLayout(e, class)
}

// plainLayout gives a key to each field, spelled as it is.
func plainLayout(e *resolve.Evaluator, class fact.Node) (layout Layout) {
	for field := range class.Kids(fact.Body) {
		isData := field.Kind() == fact.Var && field.Kid(fact.Value).Kind() != fact.Func
		if isData && !field.Has(fact.Static|fact.Private) && !strings.HasPrefix(field.Name(), "#") {
			layout.add(field, strings.TrimPrefix(cmp.Or(namedKey(e, field), field.Name()), "$"), false)
		}
		layout.Partial = layout.Partial || slices.Contains([]string{"toJSON", "jsonSerialize"}, field.Name())
	}
	layout.Inlined = slices.Collect(class.Kids(fact.Base))
	return layout
}

// namedKey returns the key that an annotation gives a field, or "".
func namedKey(e *resolve.Evaluator, field fact.Node) string { return keyOf(e, field, nil) }

// add gives a field a key, unless the field is to be left out.
func (l *Layout) add(field fact.Node, key string, assumed bool) {
	if key != "" && !isIgnored(field) {
		l.Fields = append(l.Fields, Field{key, field, field.Kid(fact.Declared), assumed})
	}
}

// isIgnored tells a field that an annotation always keeps out of the data.
func isIgnored(field fact.Node) bool {
	annotation := field.Annotated("JsonIgnore", "IgnoreDataMember", "Exclude")
	return annotation.OK() && !annotation.MentionsPart("WhenWriting", "Never", "false")
}
