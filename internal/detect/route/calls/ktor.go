package calls

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func (r *Reader) addOverloads(file *fact.File) {
	for function := range file.Root().Kids(fact.Body) {
		if function.Kid(fact.Owner).Name() == "Route" && mount.Verb(function.Name()) != "" {
			r.overloaded[function.Name()] = true
		}
	}
}

// ktorOverload returns Ktor's row for a call of the repository's own Route.get or its kin. These add a check or
// documentation to the library's function, and take their path as it does.
func (t *tracer) ktorOverload(call fact.Node) []*catalog.Row {
	if call.File().Language != fact.Kotlin || !call.Callback().OK() {
		return nil
	}
	if !t.reader.overloaded[call.CallName()] || call.Receiver().OK() || len(t.Rows(call, nil)) > 0 ||
		!strings.Contains(call.File().Source, ".routing.") {
		return nil
	}
	for _, f := range t.family.frameworks {
		for i, row := range f.library.Rows {
			if f.Lexical && slices.Contains(row.Call, call.CallName()) {
				return []*catalog.Row{&f.library.Rows[i]}
			}
		}
	}
	return nil
}
