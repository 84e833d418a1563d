package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// A word that merely matches a dropped column proves nothing. It does once the object is named after the column's
// table, as in swimmer.lane_ban_until, and nothing else in the repository goes by that word.

// lostColumn is a column that one of the last migrations removed.
type lostColumn struct {
	table, column string
	// owners holds what a record of the table may be called, in snake case. The first is the table's own singular.
	owners []string
	// isKey is set where maps have a key of its name, so that the object may be such a map.
	isKey bool
}

// addLost lists, under each attribute that stood for them, the columns that were just dropped and whose name nothing
// else has.
func (x *Index) addLost() {
	for _, dropped := range x.schema.Dropped() {
		if dropped.Column == "" || dropped.Cause.File == nil ||
			!x.viewOf(dropped.Cause.File).IsRecent(dropped.Verdict) {
			continue
		}
		lost := lostColumn{table: dropped.Table, column: dropped.Column, owners: x.ownersOf(dropped.Table)}
		key := naming.WithoutGaps(dropped.Column)
		x.lost[key] = append(x.lost[key], lost)
	}
	if len(x.lost) == 0 {
		return
	}
	for _, columns := range x.schema.Tables() {
		for _, column := range columns {
			delete(x.lost, naming.WithoutGaps(column))
		}
	}
	names := slices.Sorted(maps.Keys(x.lost))
	find := func(_ *resolve.Evaluator, file *fact.File) []fact.Node { return definitionsOf(names, file) }
	definitions := resolve.EachFile(x.scan.Program, pass.New("namesakes of columns", names), find)
	for _, n := range slices.Concat(definitions...) {
		key := attributeKey(n.Name())
		switch m := x.bySymbol[n.Parent()]; {
		case m != nil && m.Field(n.Name()) != nil:
			// The model's own field is one more use of the column.
		case n.Role() == fact.Key || n.Role() == fact.Target:
			for i := range x.lost[key] {
				x.lost[key][i].isKey = true
			}
		default:
			delete(x.lost, key)
		}
	}
}

func attributeKey(name string) string { return naming.WithoutGaps(strings.Trim(name, "$@?=")) }

// ownersOf returns the words for a record of a table: its name, its models, and the relations that lead to them.
func (x *Index) ownersOf(table string) []string {
	singular := inflect.Singular(naming.LastWord(table))
	owners := []string{singular, singular[strings.LastIndexByte(singular, '_')+1:]}
	for _, m := range slices.AppendSeq(slices.Clone(x.models), maps.Values(x.outside)) {
		if m.Table.String() == table {
			owners = append(owners, casing.Snake(m.Name))
		}
		for _, f := range m.Fields {
			if f.Target.Model != nil && !f.Many && f.Target.Model.Table.String() == table {
				owners = append(owners, casing.Snake(f.Name))
			}
		}
	}
	slices.Sort(owners[1:])
	return owners
}

// definitionsOf returns the members, keys and stores in a file that have one of some sorted names.
func definitionsOf(names []string, file *fact.File) (found []fact.Node) {
	if !file.Language.IsCode() || file.Test || lex.MayBeMigrationPath(file.Path) {
		return nil
	}
	for id := range file.Len() {
		n := file.Node(id)
		if !definesAttribute(n) {
			continue
		}
		if _, ok := slices.BinarySearch(names, attributeKey(n.Name())); ok {
			found = append(found, n)
		}
	}
	return found
}

func definesAttribute(n fact.Node) bool {
	switch parent := n.Parent(); n.Kind() {
	case fact.Func:
		return true
	case fact.Var:
		return parent.Kind() == fact.Class
	case fact.Member:
		return n.Role() == fact.Target
	case fact.Literal:
		isMacro := n.Role() == fact.Arg && (lex.StartsWith(parent.CallName(), "attr", "delegate", "define", "Struct"))
		return isMacro || n.Role() == fact.Key && parent.Parent().Kind() == fact.Map
	}
	return false
}

// readByOwner gives the site of a lost column that is read from an object of no known type, if that is named after
// the table.
func (r *Reader) readByOwner(n fact.Node, name string, at fact.Place) {
	object := cmp.Or(n.Receiver(), n.Kid(fact.Object))
	candidates := r.lost[attributeKey(name)]
	if len(candidates) == 0 && r.isUntyped(r.File) {
		candidates = r.lost[attributeKey(name)+"id"] // A foreign key is read as its relation.
	}
	if len(candidates) == 0 || r.isChecked(r.File) || r.Aliases()[name] || r.languageOf(r.File) == nil {
		return
	}
	mayBeMap := r.languageOf(r.File).Structural || r.File.Language == fact.Template || n.Kind() == fact.Index
	called := casing.Snake(strings.TrimLeft(cmp.Or(object.CallName(), object.Name()), "$@_"))
	for _, lost := range candidates {
		m := r.TableNamed(r.librariesOf(r.File)[0], lost.table)
		isOwner := lost.isOwnedBy(called, name) && (!lost.isKey || !mayBeMap) && r.mayBeRow(object, name, mayBeMap)
		if isOwner && m.hasJustLost(lost.column) && !r.anyModelDefines(lost.table, name) {
			site := m.ColumnNamed(lost.column).site(at, AccessIf(n.Role() == fact.Target), false)
			site.Evidence = resource.Convention
			r.Found.Add(site)
		}
	}
}

func isCompound(name string) bool { return len(casing.Words(name)) > 1 }

// isOwnedBy tells whether an object's name says that it is a record of the table. Any library's objects may have an
// attribute of one plain word, so that takes the table's very name.
func (c lostColumn) isOwnedBy(object, attribute string) bool {
	if !isCompound(attribute) {
		return object == c.owners[0]
	}
	return slices.ContainsFunc(c.owners, func(owner string) bool {
		return object == owner || strings.HasSuffix(object, "_"+owner)
	})
}

// mayBeRow tells whether the evaluator knows nothing against an object having come from the database.
func (r *Reader) mayBeRow(object fact.Node, attribute string, mayBeMap bool) bool {
	if mayBeMap || !isCompound(attribute) {
		return r.mayHoldRecord(object, object.Name())
	}
	// What hangs on a framework's own objects counts too: request.user.profile.
	for option := range r.Eval(object).Options() {
		isOpen := option.Kind == resolve.Unknown || option.Kind == resolve.Null ||
			option.Kind == resolve.External && object.Kind() != fact.Name
		if !isOpen || option.Mark != resolve.Unmarked && option.Mark != resolve.Request {
			return false
		}
	}
	return true
}

func (r *Reader) anyModelDefines(table, name string) bool {
	return slices.ContainsFunc(r.models, func(m *Model) bool {
		return m.Table.String() == table && m.Field(name) == nil && r.hasAttribute(m, name)
	})
}
