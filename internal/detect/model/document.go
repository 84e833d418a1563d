package model

import (
	"cmp"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

var (
	// updateOperators take a map whose keys are the fields to write.
	updateOperators = naming.Set(`$set $unset $inc $mul $min $max $rename $setOnInsert $currentDate $push $pull $pullAll
		$addToSet $pop $bit`)
	// filterOperators take filters, or maps whose keys are fields to read.
	filterOperators = naming.Set("$and $or $nor $not $elemMatch $each $match $sort")
	// reshapingStages leave documents that are no longer those of the collection.
	reshapingStages = naming.Set(`$group $project $replaceRoot $replaceWith $bucket $bucketAuto $facet $count
		$sortByCount`)
	// bulkOperations hold a filter, an update or a document.
	bulkOperations = naming.Set("insertOne updateOne updateMany replaceOne deleteOne deleteMany")
)

// documentParts returns the entries or the items of a map or list, also where a driver's types spell them:
// bson.M{"a": 1}, bson.D{{"a", 1}}, bson.A{…}, new Document("a", 1).
func (r *Reader) documentParts(v *resolve.Value) (entries []resolve.Entry, items []*resolve.Value) {
	n := v.Node
	switch {
	case v.Kind == resolve.Map:
		return r.Entries(v), nil
	case v.Kind == resolve.List:
		return nil, r.Elements(v)
	case v.Kind == resolve.Instance || n.Kind() != fact.Call || !n.Has(fact.New):
		return nil, nil
	}
	if key := r.In(v.Frame, cmp.Or(n.Entry("Key"), n.Arg(0))); key.IsText() {
		return []resolve.Entry{{Key: key, Value: r.In(v.Frame, cmp.Or(n.Entry("Value"), n.Arg(1)))}}, nil
	}
	for arg := range n.Kids(fact.Arg) {
		if arg.Kind() == fact.Pair {
			key, value := r.In(v.Frame, arg.Kid(fact.Key)), r.In(v.Frame, arg.Kid(fact.Value))
			entries = append(entries, resolve.Entry{Key: key, Value: value})
		} else {
			items = append(items, r.In(v.Frame, arg))
		}
	}
	return entries, items
}

// document reads a filter, an update, a projection or a pipeline. It tells whether a stage has reshaped the documents,
// after which no name is the collection's.
func (r *Reader) document(st Statement, v *resolve.Value, operand catalog.Operand) (reshaped bool) {
	if !r.Allows(nestingLimit, r.nesting+1, v.Node.At()) || !r.Allows(operandsLimit, r.operands, r.File.Root().At()) {
		return true
	}
	r.nesting++
	r.operands++
	defer func() { r.nesting-- }()
	entries, items := r.documentParts(v)
	for _, entry := range entries {
		r.documentEntry(st, entry.Key, entry.Value, operand)
		reshaped = reshaped || reshapingStages[entry.Key.Text]
	}
	for _, item := range items {
		if item.IsText() && operand == catalog.Field {
			r.ReadNames(st, item, operand)
		} else if r.document(st, item, operand) {
			return true
		}
	}
	return reshaped
}

func (r *Reader) documentEntry(st Statement, key, v *resolve.Value, operand catalog.Operand) {
	switch text, _ := key.Constant(); {
	case updateOperators[text]:
		r.document(st, v, catalog.Set)
	case filterOperators[text]:
		r.document(st, v, operand)
	case bulkOperations[text]:
		r.document(st, r.Member(v, "filter"), catalog.Filter)
		r.document(st, r.Member(v, "update"), catalog.Set)
		r.document(st, r.Member(v, "document"), catalog.Set)
	case text == "$lookup":
		r.ReadNames(st, r.Member(v, "localField"), catalog.Field)
		from := r.Member(v, "from")
		if other := r.Collection(st.Scope.Library, from.Text); other != nil && from.Kind == resolve.Literal {
			r.UseTable(other.Model(), from.Place(), report.Read, false)
			r.ReadNames(Statement{Scope: other}, r.Member(v, "foreignField"), catalog.Field)
		}
	case strings.HasPrefix(text, "$"):
		entries, _ := r.documentParts(v)
		for _, kept := range entries {
			if text == "$project" && kept.Value.Kind == resolve.Number {
				r.ReadNames(st, kept.Key, catalog.Field)
			}
		}
		if reshapingStages[text] || lex.Among(text, "$unwind $addFields $expr") {
			r.fieldReferences(st, v.Node)
		}
	default:
		if inner := r.documentPath(st, text, key.Place(), operand); inner != nil {
			r.document(Statement{Scope: ValueOf(inner, Query)}, v, operand)
		}
	}
}

// fieldReferences reads each "$name" in an expression of a pipeline.
func (r *Reader) fieldReferences(st Statement, expression fact.Node) {
	for n := range expression.All() {
		name, isReference := strings.CutPrefix(n.Name(), "$")
		isOperator := n.Role() == fact.Key || n.Parent().Kid(fact.Key).Name() == "Key" ||
			n.Parent().Has(fact.New) && n.Parent().Arg(0) == n && n.Parent().CallName() != "A"
		if isReference && n.Kind() == fact.Literal && !isOperator {
			r.documentPath(st, name, n.At().Plus(1), catalog.Field)
		}
	}
}

// documentPaths reads the paths of a text such as "name -password +profile.bio".
func (r *Reader) documentPaths(st Statement, text string, at fact.Place, operand catalog.Operand) {
	offset := 0
	for word := range strings.SplitSeq(text, " ") {
		path, place := strings.TrimLeft(word, "+-"), at
		if isSpelledAt(at, text) {
			place = at.Plus(offset + len(word) - len(path))
		}
		r.documentPath(st, path, place, operand)
		offset += len(word) + 1
	}
}

// documentPath gives the sites along a path such as "tokens.0.kind". It returns the model of the embedded document
// that the path ends at, if it does.
func (r *Reader) documentPath(st Statement, path string, at fact.Place, operand catalog.Operand) *Model {
	m, access := st.Scope.Model(), AccessIf(isWritten(operand))
	if m == nil || at.File == nil {
		return nil
	}
	start, offset := at, 0
	for step := range strings.SplitSeq(path, ".") {
		if isSpelledAt(start, path) {
			at, offset = start.Plus(offset), offset+len(step)+1
		}
		isPosition := strings.HasPrefix(step, "$") || strings.Trim(step, "0123456789") == ""
		switch {
		case isPosition:
		case m == nil || naming.PathSize(step) < len(step):
			return nil
		case m.Field(step) != nil:
			f := m.Field(step)
			r.UseField(f, at, access, false)
			if m = f.Target.Model; !f.Embeds {
				m = nil
			}
		case m.Symbol.OK():
			return nil
		default:
			f := m.ColumnNamed(step)
			f.Column.Guessed = true
			r.UseField(f, at, access, false)
			return nil
		}
	}
	if m == st.Scope.Model() {
		return nil
	}
	return m
}
