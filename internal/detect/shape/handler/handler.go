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
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// Read returns the shapes of the handlers whose functions stand in one file, and of the file's error handlers.
func Read(e *resolve.Evaluator, file *fact.File, handlers []table.Handler, models *model.Index) Shapes {
	catchers := errorHandlers(file)
	if len(handlers)+len(catchers) == 0 {
		return Shapes{}
	}
	r := &reader{
		Evaluator: e, records: models.Records(e, file), marksRequests: marksRequests(file.Language),
		layouts: map[sided]key.Layout{}, attributes: map[sentModel][]model.Attribute{},
		indexes: map[Key]int{}, seen: map[visit]bool{},
	}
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
	// marksRequests is false where the evaluator never takes a value for a request's data.
	marksRequests bool
	layouts       map[sided]key.Layout
	attributes    map[sentModel][]model.Attribute
	shapes        Shapes
	// indexes says where each key stands in shapes.
	indexes map[Key]int

	// The other fields are about the handler that is being read.
	handler, registration     fact.Node
	request, response         keys.Scope
	requestBody, responseBody *Body
	seen                      map[visit]bool
	entered                   int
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
	r.requestBody, r.responseBody = &Body{Scope: r.request}, &Body{Scope: r.response}
	r.shapes.Bodies = append(r.shapes.Bodies, r.requestBody, r.responseBody)
	r.entered, r.passedAs = 0, nil
	clear(r.seen)
}

// isNew tells whether a reading is the first of its kind, and within the limit.
func (r *reader) isNew(v visit) bool {
	if r.seen[v] || !r.Allows(keysLimit, r.declared(), r.handler.At()) {
		return false
	}
	r.seen[v] = true
	return true
}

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
	before := r.declared()
	if !isLiteral(result) && r.namesClass(declared) {
		r.ofType(r.response, declared, fact.Node{})
	}
	// Where the type gave the keys, a value that cannot be followed adds no doubt.
	inRequest, inResponse, isTyped := r.requestBody.Unread, r.responseBody.Unread, r.declared() > before
	for statement := range r.handler.Below(fact.Return) {
		if statement.Enclosing(fact.Func) == r.handler && statement.Kid(fact.Value).OK() {
			r.ofValue(r.response, r.Eval(statement))
		}
	}
	if isTyped && !r.handler.Traits().InBrowser {
		r.requestBody.Unread, r.responseBody.Unread = inRequest, inResponse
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
		annotation := function.Annotated("errorhandler", "app_errorhandler", "exception_handler", "ExceptionHandler")
		if isMiddleware || annotation.OK() || sendsGoError(function) {
			functions = append(functions, function)
		}
	}
	return functions
}
