package query

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// isSafe tells whether a value that is not known still cannot bring free text into a statement.
func (r *renderer) isSafe(v *resolve.Value) bool {
	safe, known := r.safe[v]
	if !known {
		safe = r.isSafeWithin(v, maxProofDepth)
		r.safe[v] = safe
	}
	return safe
}

func (r *renderer) isSafeWithin(v *resolve.Value, depth int) bool {
	switch {
	case v.Kind == resolve.Number, v.Kind == resolve.Null, v.Kind == resolve.Literal, v.Mark == resolve.Quoted, v.Kind == resolve.Class:
		return true
	case r.wasQuoted(v), isPosition(r.Evaluator, v):
		return true
	case depth > 0 && (r.isChecked(spliceOf(v), depth) || v.Use != spliceOf(v) && r.isChecked(v.Use, depth)):
		return true
	case v.Mark == resolve.Request, depth == 0:
		return false
	case v.Kind == resolve.List:
		return r.allSafe(r.Elements(v), depth-1)
	case len(v.Items) > 0:
		return r.allSafe(v.Items, depth-1)
	case v.Mark != resolve.Unmarked:
		return false
	case r.mapsToSafe(spliceOf(v)) || r.mapsToSafe(v.Node):
		return true
	case v.From != nil && v.From.IsText() && v.Node.Kind() != fact.Call:
		// A character or slice of a text.
		return r.isSafeWithin(v.From, depth-1)
	}
	if object := r.Eval(objectOf(spliceOf(v))); object.Kind == resolve.Instance && isEnumeration(object.Node) {
		return true
	}
	for link := range v.Chain() {
		if (link.Kind == resolve.Instance || link.Kind == resolve.Class) && isEnumeration(link.Node) || r.isMeasure(link, depth-1) {
			return true
		}
	}
	return v.Node.CallName() == "include_str" || isConstantByName(spliceOf(v)) || isConstantByName(v.Node) || r.reshapesSafeText(v, depth-1)
}

// objectOf returns what a property, or a method without arguments, is asked of.
func objectOf(n fact.Node) fact.Node {
	if n.Kind() == fact.Call && !n.Arg(0).OK() {
		return n.Receiver()
	} else if n.Kind() == fact.Member {
		return n.Kid(fact.Object)
	}
	return fact.Node{}
}

func (r *renderer) allSafe(values []*resolve.Value, depth int) bool {
	for _, v := range values {
		if r.proofWork++; r.proofWork > maxProofWork || !r.isSafeWithin(v, depth) {
			return false
		}
	}
	return true
}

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
	return slices.Contains(safe, function.Name()) || namesQuoting(r.Evaluator, function) || function.Name() == "str" && r.mapsToSafe(n.Arg(1))
}

func isEnumeration(class fact.Node) bool {
	if !class.OK() {
		return false
	}
	if class.File().Language == fact.Go {
		return hasConstants(class)
	}
	head := class.File().Source[class.Span().Start:max(class.At().Offset, class.Span().Start)]
	return strings.HasSuffix(strings.TrimSuffix(head, "class "), "enum ") || strings.HasSuffix(class.Kid(fact.Base).Name(), "Enum")
}

// hasConstants tells Go's enumerations: a named type, and constants of it in the same file.
func hasConstants(class fact.Node) bool {
	for n := range class.Parent().Kids(fact.Body) {
		if n.Kind() == fact.Var && n.Has(fact.Const) && n.Kid(fact.Declared).Name() == class.Name() {
			return true
		}
	}
	return false
}

// isUnset tells a local string of Go that is still empty: nothing was assigned to it, and no call could fill it.
func isUnset(v *resolve.Value) bool {
	variable := v.Definition
	if v.Kind != resolve.Unknown || v.Node != v.Use || variable.Kind() != fact.Var || variable.File().Language != fact.Go ||
		variable.Kid(fact.Value).OK() || variable.Kid(fact.Declared).Name() != "string" || resolve.IsGlobal(variable) {
		return false
	}
	return !strings.Contains(variable.Enclosing(fact.Func).Code(), "&"+variable.Name())
}

// isMeasure tells a call or property that gives a time, a number or a generated key, whatever it is asked of.
func (r *renderer) isMeasure(v *resolve.Value, depth int) bool {
	n := v.Node
	if n.Kind() == fact.Member {
		return n.Kid(fact.Object).Name() == "Math" || strings.HasPrefix(n.Kid(fact.Object).Name(), "DateTime") && strings.HasSuffix(n.Name(), "Now")
	}
	switch name := strings.ReplaceAll(strings.ToLower(n.CallName()), "_", ""); name {
	case "timestamp", "time", "now", "utcnow", "today", "gettime", "unix", "unixmilli", "unixnano", "asmillis", "assecs",
		"totalseconds", "seconds", "milliseconds", "currenttimemillis", "toepochmilli", "getepochsecond", "tomillis",
		"getpagesize", "getpagenumber", "getoffset", "uuid4", "randomuuid", "newguid":
		return !n.Arg(0).OK()
	case "tofixed", "floor", "ceil", "strtotime", "absint", "placeholders":
		return true
	case "format":
		layout, _ := n.Arg(0).Constant()
		return n.File().Language == fact.Go && (strings.Contains(layout, "2006") || n.Arg(0).Kid(fact.Object).Name() == "time")
	case "min", "max":
		some, all := false, true
		for arg := range n.Args() {
			safe := r.isSafeWithin(r.In(v.Frame, arg), max(depth, 0))
			some, all = some || r.In(v.Frame, arg).Kind == resolve.Number, all && safe
		}
		// Only PHP compares a text with a number, and may pick the text.
		return some && (all || n.File().Language != fact.PHP)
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
		if n.Kind() != fact.Name && n.Kind() != fact.Member || n.File().Language == fact.Shell {
			return false
		}
		switch name := n.Name(); name {
		case "value", "name", "ordinal", "getValue", "getCode", "toString", "to_s":
			// Status.ACTIVE.value
			n = n.Kid(fact.Object)
		case "__tablename__", "__table__", "db_table", "_table", "table_name", "quoted_table_name", "getTable", "getTableName", "TableName", "tableName", "primary_key", "arel_table", "column_names":
			return n.Kind() == fact.Member || n.Role() == fact.Callee
		default:
			return len(name) > 2 && name == strings.ToUpper(name) && name[0] != '$' && name != "ID" && name != "URL" && name != "UUID" && name != "SQL"
		}
	}
	return false
}

// reshapesSafeText tells whether a value is cut from, or looked up in, text that is safe: marks[:-1], rtrim(marks, ",").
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
	for _, part := range [...]string{"trim", "substr", "repeat", "ncopies", "fill", "join", "implode", "str_replace"} {
		if strings.Contains(name, part) {
			return true
		}
	}
	return false
}
