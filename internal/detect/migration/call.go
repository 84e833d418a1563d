package migration

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/sql"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// call carries out a call: of a helper, of the tool, of a built-in function, or of something unknown.
func (w *walker) call(n fact.Node, s *scope) *value {
	if n.Calls(fact.LoadsModule) {
		return w.adopt(w.e.Eval(n), n, nil)
	}
	if n.File() == w.file {
		outer := w.at
		w.at = n.At()
		defer func() { w.at = outer }()
	}
	callee := w.eval(n.Kid(fact.Callee), s)
	c := w.values(n, fact.Arg, s)
	c.kind, c.text, c.node, c.from, c.own = call, callee.text, n, callee.from, callee.own
	if callee.kind != symbol {
		c.text = n.CallName()
	}
	if callee.kind == function {
		if w.isHelper(callee.node, n) {
			return w.apply(callee, c)
		}
		return c
	}
	if result := w.iterate(c); result != nil {
		return result
	}
	if result := w.tool(c); result != nil {
		return result
	}
	if result := w.builtin(c); result != nil {
		return result
	}
	if extension := w.extension(c); extension != none {
		return w.apply(extension, c)
	}
	w.unknownCall(c)
	return c
}

// isHelper tells a migration's helper from a model's method, which a migration may call to fill in data.
func (w *walker) isHelper(f, site fact.Node) bool {
	receiver := site.Receiver()
	if !w.callsModels || f.File() == w.file || !receiver.OK() || receiver.Kind() == fact.Self {
		return true
	}
	return inMigrationFolder(f.File()) || mentions(f.File(), "Blueprint", "Migration")
}

// extension finds the repository's own extension method that a call names.
func (w *walker) extension(c *value) *value {
	if !c.node.Traits().Extensions || c.from == nil {
		return none
	}
	for _, reference := range w.e.ReferencesIn(c.node.File()) {
		if reference.To.Kid(fact.Parameter).Has(fact.Static) && reference.To.Name() == c.text {
			return functionOf(reference.To)
		}
	}
	return none
}

// unknownCall does what can be done for a call that nothing knows: it may run its callbacks, run its SQL, or change
// a table that it is given.
func (w *walker) unknownCall(c *value) {
	if isNamedForRemoval(c.text) {
		if t := c.item(0); t.isKnown() && len(c.items) > 1 {
			w.unreadable(t.name())
		} else {
			w.unreadable(anyTable)
		}
	}
	for _, arg := range c.items {
		switch {
		case arg.kind == function && c.text != "catch" && !isRollback(arg.node.Name()):
			w.enter(arg)
		case arg.kind == handle && c.receiver().kind != handle && !isReport(c):
			w.unreadable(arg.table.name)
		case arg.kind == text && sql.IsStatement(arg.text) && !isReport(c):
			w.run(arg, c)
		}
	}
}

// isNamedForRemoval tells a function such as drop_columns or renameTableSafely by its name.
func isNamedForRemoval(function string) bool {
	words := casing.LowerWords(function)
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return lex.Among(word, list) })
	}
	return has("drop remove rename") && has("column columns table tables") &&
		!has("index indexes key constraint default null comment trigger check sequence temp temporary prefix name")
}

func isRollback(function string) bool {
	function = strings.ToLower(function)
	starts := func(word string) bool { return strings.HasPrefix(function, word) }
	return starts("down") || starts("rollback") || starts("revert")
}

// isReport tells whether a call only prints, or hands its argument back.
func isReport(c *value) bool {
	return lex.Among(strings.ToLower(c.text), `print println printf puts say say_with_time log info debug warn warning
		error errorf wrap wrapf raise echo write writeline resolve ok some`)
}
