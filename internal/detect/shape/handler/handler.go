// Package handler reads the shapes of a route's handler: the keys that it sends, and those that it reads.
//
// It errs towards more keys. A key that is declared and never sent costs nothing, while one that is sent and not
// declared would look removed. So each part that cannot be read is counted, and a diff trusts no object that has more
// of them than before.
package handler

import (
	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// Key is one key of one object.
type Key struct {
	Scope   keys.Scope
	Name    string
	At      fact.Place
	Assumed bool
	// Sources holds the code that gives the key its value: a field, or expressions.
	Sources [2]fact.Node
	// Column is set on an attribute of a record.
	Column *resource.Site
}

// HasSameValue tells whether two keys get their values from the same code or column.
func (k Key) HasSameValue(other Key) bool {
	if k.Column != nil && other.Column != nil {
		return *k.Column == *other.Column
	}
	return k.Column == other.Column && k.Sources == other.Sources
}

// Shapes is what some handlers send and read.
type Shapes struct {
	Keys []Key
	// Unread has an entry for each part of an object whose keys could not be read.
	Unread []keys.Scope
}

// Read returns the shapes of the handlers whose functions stand in one file, and of the file's error handlers.
func Read(e *resolve.Evaluator, file *fact.File, handlers []table.Handler, models *model.Index) Shapes {
	catchers := errorHandlers(file)
	if len(handlers)+len(catchers) == 0 {
		return Shapes{}
	}
	r := &reader{Evaluator: e, records: models.Records(e, file), layouts: map[sided]key.Layout{}}
	for _, h := range handlers {
		r.start(h.Func, keys.Scope{Method: h.Method, Path: h.Path()})
		r.readRegistration(h.At.Node())
		r.readHandler()
		if h.Func.Kind() == fact.Class && h.Method == table.AnyMethod {
			r.readVerbs(h)
		}
	}
	for _, function := range catchers {
		r.start(function, keys.Errors)
		r.readHandler()
	}
	return r.shapes
}

type reader struct {
	*resolve.Evaluator
	records model.RecordTypes
	layouts map[sided]key.Layout
	shapes  Shapes

	// The other fields are about the handler that is being read.
	handler, registration fact.Node
	request, response     keys.Scope
	first                 int
	seen                  map[visit]bool
	entered               int
	// passedAs holds the classes that the request's data is handed on as.
	passedAs []fact.Node
}

type sided struct {
	class fact.Node
	side  keys.Side
}

// visit is one reading of a node into a scope.
type visit struct {
	scope       keys.Scope
	node, given fact.Node
	frame       *resolve.Frame
}

var (
	keysLimit      = budget.Limit{Max: 5000, What: "keys in the request and response of one route"}
	functionsLimit = budget.Limit{Max: 1000, What: "calls that one handler hands its request to"}
)

func (r *reader) start(function fact.Node, route keys.Scope) {
	r.handler, r.request, r.response = function, route, route
	r.request.Side, r.response.Side = keys.Request, keys.Response
	r.first, r.seen, r.entered, r.passedAs = len(r.shapes.Keys), map[visit]bool{}, 0, nil
}

// isNew tells whether a reading is the first of its kind, and within the limit.
func (r *reader) isNew(v visit) bool {
	if r.seen[v] || !r.Allows(keysLimit, len(r.shapes.Keys)-r.first, r.handler.At()) {
		return false
	}
	r.seen[v] = true
	return true
}

func (r *reader) declare(k Key) {
	isErrorRequest := k.Scope.Path == keys.Any && k.Scope.Side == keys.Request
	if k.At.File != nil && key.IsKey(k.Name) && !isErrorRequest {
		r.shapes.Keys = append(r.shapes.Keys, k)
	}
}

func (r *reader) unread(scope keys.Scope) { r.shapes.Unread = append(r.shapes.Unread, scope) }

func (r *reader) readHandler() {
	r.readViewClass()
	if r.handler.Kind() != fact.Func {
		return
	}
	r.readParameters()
	r.walk(r.handler, nil)
	if !r.readResponseModel() && !r.readJbuilder() {
		r.readResult()
	}
	r.readDescribedResponse()
	r.tieToPassed()
}

// readVerbs reads a class that serves all methods of a route, each with the function of that name.
func (r *reader) readVerbs(h table.Handler) {
	for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
		if function := mount.MethodFor(r.Evaluator, h.Func, method); function != h.Func {
			r.start(function, keys.Scope{Method: method, Path: h.Path()})
			r.readHandler()
		}
	}
}

// readResult reads what the handler returns, which most frameworks send.
func (r *reader) readResult() {
	declared := r.handler.Kid(fact.Declared)
	if returnsNoBody(declared) {
		return
	}
	result := r.Result(r.Eval(r.handler))
	if result.Kind == resolve.Func {
		return
	}
	before := len(r.shapes.Keys)
	if !isLiteral(result) && r.namesClass(declared) {
		r.ofType(r.response, declared, fact.Node{})
	}
	// Where the type gave the keys, a value that cannot be followed adds no doubt.
	unread, isTyped := len(r.shapes.Unread), len(r.shapes.Keys) > before
	for statement := range r.handler.Below(fact.Return) {
		if statement.Enclosing(fact.Func) == r.handler && statement.Kid(fact.Value).OK() {
			r.ofValue(r.response, r.Eval(statement))
		}
	}
	if isTyped && !r.handler.Traits().InBrowser {
		r.shapes.Unread = r.shapes.Unread[:unread]
	}
}

func isLiteral(v *resolve.Value) bool {
	for option := range v.Options() {
		if option.Kind != resolve.Map {
			return false
		}
	}
	return true
}

// errorHandlers returns the functions that send the body of a failure for any route.
func errorHandlers(file *fact.File) (functions []fact.Node) {
	if file.Test || !file.Language.IsCode() {
		return nil
	}
	for function := range file.Root().Below(fact.Func) {
		isMiddleware := function.Nth(fact.Parameter, 3).Name() == "next" &&
			function.Kid(fact.Parameter).MentionsPart("err")
		isAnnotated := function.Annotated(
			"errorhandler",
			"app_errorhandler",
			"exception_handler",
			"ExceptionHandler",
		).OK()
		if isMiddleware || isAnnotated || sendsGoError(function) {
			functions = append(functions, function)
		}
	}
	return functions
}
