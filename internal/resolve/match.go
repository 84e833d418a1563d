package resolve

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Rows returns the catalogue's rows for a Call, Index or Member, in the catalogue's order. frame may be nil.
func (e *Evaluator) Rows(n fact.Node, frame *Frame) []*catalog.Row {
	switch n.Kind() {
	case fact.Call:
		callee := n.Kid(fact.Callee)
		return e.match(nil, catalog.CallForm, callee, e.In(frame, callee), frame)
	case fact.Index:
		object := n.Kid(fact.Object)
		v := e.In(frame, object)
		return e.match(e.match(nil, catalog.IndexForm, object, v, frame), catalog.MemberForm, object, v, frame)
	case fact.Member:
		if n.Role() != fact.Callee {
			object := n.Kid(fact.Object)
			return e.match(nil, catalog.MemberForm, object, e.In(frame, object), frame)
		}
	}
	return nil
}

// match adds to rows those of one form that fit an expression with the value v.
func (e *Evaluator) match(rows []*catalog.Row, form catalog.Form, n fact.Node, v *Value, frame *Frame) []*catalog.Row {
	if !n.OK() {
		return rows
	}
	u := e.unit(n)
	spelled := lastName(n)
	try := func(patterns []catalog.Pattern, v *Value) {
		for i := range patterns {
			if pattern := &patterns[i]; e.fits(pattern, form, n, v, frame) && !slices.Contains(rows, pattern.Row) {
				rows = append(rows, pattern.Row)
			}
		}
	}
	if e.helpers != nil {
		for _, pattern := range e.helpers.Named(form, spelled) {
			if endsWith(n, pattern.Text) {
				rows = append(rows, pattern.Row)
			}
		}
	}
	for option := range v.Options() {
		if u.libraries != nil && option.Kind == Class && form == catalog.CallForm {
			// A class without a constructor of its own takes the names that its library's does.
			for _, base := range e.inheritedConstructors(option.Node) {
				patterns := slices.Concat(u.libraries.Named(form, catalog.LastPart(base.Text)), u.libraries.Open(form))
				try(slices.DeleteFunc(patterns, func(p catalog.Pattern) bool { return !onlyNames(p.Row) }), base)
			}
		}
		if u.libraries == nil || option.Kind == Func || option.Kind == Class {
			continue
		}
		last := spelled
		if option.Kind == External {
			last = catalog.LastPart(option.Text)
		}
		if last != spelled {
			try(u.libraries.Named(form, last), option)
		}
		try(u.libraries.Named(form, spelled), option)
		open, bare := u.libraries.Open(form), withoutSigils(spelled)
		for i := range open {
			mayFitBare := bare != spelled && open[i].Row.Guess && open[i].MayEndIn(bare)
			if mayFitBare || open[i].MayEndIn(spelled) || last != spelled && open[i].MayEndIn(last) {
				try(open[i:i+1], option)
			}
		}
	}
	// What is known of a name leaves no room for a guess.
	isKnown := func(row *catalog.Row) bool { return row.Names != nil && !row.Guess && row.On == "" }
	if len(rows) > 1 && slices.ContainsFunc(rows, isKnown) {
		rows = slices.DeleteFunc(rows, func(row *catalog.Row) bool {
			return row.Guess && row.Names != nil && strings.HasPrefix(row.Library.File, "common/")
		})
	}
	return rows
}

func withoutSigils(name string) string {
	for name != "" && (name[0] == '_' || name[0] == '$' || name[0] == '@') {
		name = name[1:]
	}
	return name
}

func onlyNames(row *catalog.Row) bool {
	return row.Names != nil && row.Returns == "" && !row.Guess && row.On == "" && !row.Library.Ambient
}

// inheritedConstructors returns the libraries' classes that construct an object of one of the repository's own.
func (e *Evaluator) inheritedConstructors(class fact.Node) []*Value {
	own, outside := e.Ancestors(class)
	for _, ancestor := range own {
		for member := range ancestor.Kids(fact.Body) {
			if member.Kind() == fact.Func && member.Has(fact.New) {
				return nil
			}
		}
	}
	return outside
}

func lastName(n fact.Node) string {
	for n.Kind() == fact.Call {
		n = n.Kid(fact.Callee)
	}
	if n.Kind() == fact.Literal {
		return ""
	}
	return catalog.LastPart(n.Name())
}

func (e *Evaluator) fits(pattern *catalog.Pattern, form catalog.Form, n fact.Node, v *Value, frame *Frame) bool {
	row := pattern.Row
	switch {
	case row.Setting != nil && row.Setting.Made && v.Node.Kind() != fact.Call:
		return false
	case row.On != "":
		if form != catalog.CallForm {
			return isOfSort(v, row.On)
		}
		isMethod := n.Kind() == fact.Member && catalog.Matches(pattern.Text, n.Name())
		return isMethod && isOfSort(e.In(frame, n.Kid(fact.Object)), row.On)
	case row.Guess:
		return endsWith(n, pattern.Text) && e.mayGuess(pattern, form, n, v, frame) && e.isInstalled(row.Library, n)
	case v.Kind != External:
		return false
	}
	for _, source := range row.Library.Imports {
		if rest, ok := catalog.Under(v.Text, source); ok && catalog.Matches(pattern.Text, rest) {
			return true
		}
	}
	return v.Ambient && catalog.Matches(pattern.Text, v.Text) && e.isAmbient(row.Library, v.Root().Node, n)
}

func isOfSort(v *Value, sort catalog.Sort) bool {
	for option := range v.Options() {
		switch {
		case sort == catalog.OnText && option.IsText(), sort == catalog.OnList && option.Kind == List,
			sort == catalog.OnMap && option.Kind == Map, sort == catalog.OnConfig && option.Mark == Config,
			sort == catalog.OnData && isRawData(option):
			return true
		}
	}
	return false
}

// isRawData tells data from outside that was not given a type.
func isRawData(v *Value) bool {
	return (v.Mark == Data || v.Mark == Request) && v.Kind != Instance && v.Kind != Number
}

// endsWith tells whether the last names of an expression, as spelled, fit a pattern.
func endsWith(n fact.Node, pattern string) bool {
	for {
		for n.Kind() == fact.Call {
			n = n.Kid(fact.Callee)
		}
		cut := strings.LastIndexByte(pattern, '.')
		if name := lastName(n); name == "" || !isSpelled(pattern[cut+1:], name) {
			return false
		}
		if cut < 0 {
			return true
		}
		n, pattern = n.Kid(fact.Object), pattern[:cut]
	}
}

// isSpelled tells whether a name, in lower case and with or without its sigils, fits one part of a pattern.
func isSpelled(want, name string) bool {
	if want == "*" {
		return true
	}
	bare := withoutSigils(name)
	if strings.IndexByte(want, '*') < 0 && want != "" {
		return len(want) == len(name) && want == strings.ToLower(name) ||
			len(want) == len(bare) && want == strings.ToLower(bare)
	}
	return catalog.Matches(want, strings.ToLower(name)) || bare != name && catalog.Matches(want, strings.ToLower(bare))
}

// mayGuess tells whether so little is known of an expression that its spelling may decide.
func (e *Evaluator) mayGuess(pattern *catalog.Pattern, form catalog.Form, n fact.Node, v *Value, frame *Frame) bool {
	parts := strings.Count(pattern.Text, ".")
	if parts == 0 && form == catalog.CallForm {
		return n.Kind() == fact.Member
	}
	for ; parts > 0; parts-- {
		for n.Kind() == fact.Call {
			n = n.Kid(fact.Callee)
		}
		n = n.Kid(fact.Object)
		v = e.In(frame, n)
	}
	for option := range v.Options() {
		switch option.Kind {
		case Unknown:
			return true
		case External:
			// A declared type or a global says little; what another library's call made is that library's.
			if option.Node.Kind() != fact.Call || option.Type.OK() || option.isFrom(pattern.Row.Library) {
				return true
			}
		}
	}
	return false
}

func (v *Value) isFrom(l *catalog.Library) bool {
	return slices.ContainsFunc(l.Imports, func(source string) bool {
		_, ok := catalog.Under(v.Text, source)
		return ok
	})
}

func (e *Evaluator) isInstalled(l *catalog.Library, at fact.Node) bool {
	if len(l.Suffixes) > 0 && !lex.EndsWith(at.File().Path, l.Suffixes...) {
		return false
	}
	return len(l.Packages) == 0 || slices.ContainsFunc(l.Packages, e.projectOf(at).Uses)
}

// isAmbient tells whether a library's names need no import of their own where an origin starts, or where it is used.
func (e *Evaluator) isAmbient(l *catalog.Library, places ...fact.Node) bool {
	for _, at := range places {
		if !at.OK() {
			continue
		}
		if l.Ambient && e.isInstalled(l, at) {
			return true
		}
		for _, wildcard := range e.unit(at).scopes().wildcards {
			imported := catalog.Origin(wildcard.Kid(fact.Source).Name())
			for _, source := range l.Imports {
				_, below := catalog.Under(imported, source)
				if _, above := catalog.Under(source, imported); below || above {
					return true
				}
			}
		}
	}
	return false
}

// Operands returns the values that a row's Argument picks from a call: none if it is not passed.
func (e *Evaluator) Operands(call fact.Node, a catalog.Argument, frame *Frame) []*Value {
	return e.used(call, e.operands(call, a, frame))
}

func (e *Evaluator) operands(call fact.Node, a catalog.Argument, frame *Frame) []*Value {
	if a.Receiver {
		if receiver := call.Receiver(); receiver.OK() {
			return []*Value{e.In(frame, receiver)}
		}
		return nil
	}
	for _, keyword := range a.Entry {
		if named := call.Entry(keyword); named.OK() {
			return []*Value{e.In(frame, named)}
		}
	}
	values := e.passed(call, a, frame)
	if len(a.Entry) == 0 {
		return values
	}
	var entries []*Value
	for _, options := range values {
		for _, key := range a.Entry {
			for m := range options.Options() {
				if v := e.option(m, key, call, frame); v != nil {
					entries = append(entries, v)
				}
			}
		}
	}
	return entries
}

// option returns one entry of an object of options, or nil.
func (e *Evaluator) option(options *Value, key string, call fact.Node, frame *Frame) *Value {
	switch {
	case options.Kind == Map:
		return e.entry(options, key, call)
	case options.Kind == External && options.Node.Has(fact.New) && options.Node.Entry(key).OK():
		return e.In(options.Frame, options.Node.Entry(key))
	case options.Kind == Unknown && options.Param.OK():
		return e.derive(options, call, frame)
	}
	return nil
}

func (e *Evaluator) passed(call fact.Node, a catalog.Argument, frame *Frame) []*Value {
	for _, keyword := range a.Keyword {
		if named := call.Entry(keyword); named.OK() {
			return []*Value{e.In(frame, named)}
		}
		if v := e.passedOn(call, keyword, frame); v != nil {
			return []*Value{v}
		}
	}
	var values []*Value
	skip := a.Position
	if a.FromEnd {
		skip = len(slices.Collect(call.Args())) - 1 - skip
	}
	for arg := range call.Args() {
		if a.Position < 0 || !a.Rest && len(values) > 0 {
			break
		}
		switch v := arg; {
		case isSpread(v) && v.Has(fact.Keys):
			// f(**options) passes nothing by position.
		case isSpread(v):
			// f(*args) passes on a wrapper's own arguments.
			items := e.Elements(e.In(frame, v))
			values = append(values, items[min(max(skip, 0), len(items)):]...)
			skip -= len(items)
		case skip <= 0:
			values = append(values, e.In(frame, v))
			skip--
		default:
			skip--
		}
	}
	if !a.Rest && len(values) > 1 {
		return values[:1]
	}
	return values
}

// Operand returns the first of Operands, or nil.
func (e *Evaluator) Operand(call fact.Node, a *catalog.Argument, frame *Frame) *Value {
	if a == nil {
		return nil
	}
	if values := e.Operands(call, *a, frame); len(values) > 0 {
		return values[0]
	}
	return nil
}

// Named returns the values that name a resource at an expression that a row with Names has matched.
func (e *Evaluator) Named(n fact.Node, row *catalog.Row, frame *Frame) []*Value {
	switch n.Kind() {
	case fact.Member:
		return []*Value{e.literal(n.Name(), n.At(), n)}
	case fact.Index:
		return e.spelled(n, []*Value{e.In(frame, n.Kid(fact.Key))})
	}
	if after := row.Names.After; after != "" && !strings.HasSuffix(n.Arg(row.Names.Position-1).Dotted(), after) {
		return nil
	}
	return e.spelled(n, e.operands(n, row.Names.Argument, frame))
}
