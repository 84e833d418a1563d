package query

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// This file knows by their names the functions and members that give no free text, where the receiver is unknown
// and so no row of the catalogue can match.

// mapsToSafe tells whether an expression is, or joins, a list that went through a function such as int.
func (r *renderer) mapsToSafe(n fact.Node) bool {
	if n.Kind() != fact.Call {
		return false
	}
	if name := strings.ToLower(n.CallName()); name == "join" || name == "implode" {
		return r.mapsToSafe(n.Receiver()) || r.mapsToSafe(n.Arg(0)) || r.mapsToSafe(n.Arg(1))
	} else if name != "map" && name != "array_map" {
		return false
	}
	function := n.Arg(0)
	if function.Kind() == fact.Spread {
		function = function.Kid(fact.Value)
	}
	safe := []string{"int", "intval", "float", "floatval", "Number", "parseInt", "to_i", "Identifier", "Literal"}
	if slices.Contains(safe, function.Name()) || namesQuoting(r.Evaluator, function) {
		return true
	}
	return function.Name() == "str" && r.mapsToSafe(n.Arg(1))
}

// isMeasure tells a call or property that gives a time, a number or a generated key, whatever it is asked of.
func (r *renderer) isMeasure(v *resolve.Value, depth int) bool {
	n := v.Node
	if n.Kind() == fact.Member {
		object := n.Kid(fact.Object).Name()
		return object == "Math" || strings.HasPrefix(object, "DateTime") && strings.HasSuffix(n.Name(), "Now")
	}
	switch name := strings.ReplaceAll(strings.ToLower(n.CallName()), "_", ""); name {
	case "timestamp", "time", "now", "utcnow", "today", "gettime", "unix", "unixmilli", "unixnano", "asmillis",
		"assecs", "totalseconds", "seconds", "milliseconds", "currenttimemillis", "toepochmilli", "getepochsecond",
		"tomillis", "getpagesize", "getpagenumber", "getoffset", "uuid4", "randomuuid", "newguid":
		return !n.Arg(0).OK()
	case "tofixed", "floor", "ceil", "strtotime", "absint", "placeholders":
		return true
	case "format":
		layout, _ := n.Arg(0).Constant()
		isTimeLayout := strings.Contains(layout, "2006") || n.Arg(0).Kid(fact.Object).Name() == "time"
		return n.CallName() == "Format" && isTimeLayout && !n.Arg(1).OK()
	case "min", "max":
		some, all := false, true
		for arg := range n.Args() {
			safe := r.isSafeWithin(r.In(v.Frame, arg), max(depth, 0))
			some, all = some || r.In(v.Frame, arg).Kind == resolve.Number, all && safe
		}
		return some && (all || !n.Traits().ComparesLoosely)
	}
	return false
}

// isEmpty tells a library's empty text.
func isEmpty(v *resolve.Value) bool {
	switch v.Text {
	case "string.Empty", "String.Empty", "String.new", "String.default", "StringUtils.EMPTY":
		return v.Kind == resolve.External && !v.Node.Arg(0).OK()
	}
	return false
}

// isConstantByName tells a constant that the evaluator cannot see, such as a library's, and a model's table.
func isConstantByName(n fact.Node) bool {
	for range maxProofDepth {
		if n.Kind() == fact.Call && !n.Arg(0).OK() {
			n = n.Kid(fact.Callee)
		}
		if n.Kind() != fact.Name && n.Kind() != fact.Member || n.Traits().Commands {
			return false
		}
		switch name := n.Name(); name {
		case "value", "name", "ordinal", "getValue", "getCode", "toString", "to_s":
			// Status.ACTIVE.value
			n = n.Kid(fact.Object)
		case "__tablename__", "__table__", "db_table", "_table", "table_name", "quoted_table_name", "getTable",
			"getTableName", "TableName", "tableName", "primary_key", "arel_table", "column_names":
			return n.Kind() == fact.Member || n.Role() == fact.Callee
		default:
			isAcronym := name == "URL" || name == "UUID" || name == "SQL"
			return len(name) > len("ID") && name == strings.ToUpper(name) && name[0] != '$' && !isAcronym
		}
	}
	return false
}

// reshapesSafeText tells whether a value is cut from, or looked up in, safe text: marks[:-1], rtrim(marks, ",").
func (r *renderer) reshapesSafeText(v *resolve.Value, depth int) bool {
	var operands []*resolve.Value
	switch n := v.Node; n.Kind() {
	case fact.Index:
		operands = append(operands, r.In(v.Frame, n.Kid(fact.Object)))
	case fact.Call:
		if n.CallName() == "map" && n.Arg(0).Name() == "str" {
			return r.isSafeWithin(r.In(v.Frame, n.Arg(1)), depth)
		}
		if receiver := r.In(v.Frame, n.Receiver()); receiver.IsText() || receiver.Kind == resolve.List {
			operands = append(operands, receiver)
		} else if !isTextFunction(n.CallName()) {
			return false
		}
		for arg := range n.Kids(fact.Arg) {
			operands = append(operands, r.In(v.Frame, arg))
		}
	default:
		return false
	}
	return len(operands) > 0 && operands[0] != v && r.allSafe(operands, depth)
}

func isTextFunction(name string) bool {
	name = strings.ToLower(name)
	parts := []string{"trim", "substr", "repeat", "ncopies", "fill", "join", "implode", "str_replace", "prefixtable"}
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}

// isEmbeddedFile tells the text of a file that the compiler builds in.
func isEmbeddedFile(call fact.Node) bool { return call.CallName() == "include_str" }
