package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/shadowscan/shadowscan/report"
)

// The values of each enumeration. A new constant must be listed here before a row may use it.
var (
	allReturns = []Returns{
		ReturnsSame, ReturnsResult, ReturnsPrintf, ReturnsBraces, ReturnsConcat, ReturnsPath, ReturnsURL,
		ReturnsAddress, ReturnsBased, ReturnsList, ReturnsAppended, ReturnsJoined, ReturnsRepeated, ReturnsMapped,
		ReturnsElement, ReturnsKeys, ReturnsChunks, ReturnsPairs, ReturnsEither, ReturnsEntry, ReturnsReplaced,
		ReturnsUpper, ReturnsLower, ReturnsNumber, ReturnsNumbers, ReturnsQuoted, ReturnsData, ReturnsRequest,
		ReturnsParsed, ReturnsConfig, ReturnsBound, ReturnsInstance,
	}
	modelSubjects = []Subject{
		Query, Record, Records, Rows, Scalars, Pair, Keys, Nothing, Repository, Related, Subquery, Anything,
		Doubtful, Body, Inner, Option,
	}
	modelOperands = []Operand{
		Skip, Target, From, Join, Alias, Relation, Field, Filter, Set, Listed, Attribute, SetAttribute, Condition,
		Ordering, Selection, Assignments, Pivot, Options, Omitted,
	}
	routeActions = []RouteAction{
		MakesRouter, NestsRouter, Groups, Serves, Mounts, Rebases, NamesRoute, ServesResource, ServesViewSet,
		MapsAction, MarksClient, Configures,
	}
	requestMethods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "callee", "chain", "flags"}
)

// check finds what would otherwise make a row match nothing in silence, such as a misspelt value.
func (l *Library) check() error {
	if l.Name == "" || len(l.Rows)+len(l.Declares)+len(l.Provides) == 0 {
		return errors.New("it needs a name, and rows or declarations")
	}
	var errs []error
	for i := range l.Rows {
		if err := l.Rows[i].check(); err != nil {
			errs = append(errs, fmt.Errorf("row %d: %w", i+1, err))
		}
	}
	for _, d := range l.Declares {
		errs = append(errs, checkKind(d.Kind), optional("extensions", d.Extensions, WithoutExtensions, EitherWay))
	}
	for _, provision := range l.Provides {
		errs = append(errs, checkKind(provision.Kind))
	}
	return errors.Join(errs...)
}

func (r *Row) check() error {
	errs := []error{
		optional("on", r.On, OnText, OnList, OnMap, OnData, OnConfig), optional("returns", r.Returns, allReturns...),
	}
	if n := r.Names; n != nil {
		errs = append(errs,
			checkKind(n.Kind, "request"),
			optional("access", report.Access(n.Access), report.Read, report.Write, report.Declare, report.Bind),
			optional("shape", n.Shape, URLShape, BasedShape, PathShape, SystemShape, NameShape, KnownNameShape),
			optional("method", n.Method, requestMethods...),
		)
	}
	if r.Metric != nil {
		errs = append(errs, optional("type", r.Metric.Type, Counter, Gauge, Histogram, Timer, LongTimer, Info))
	}
	if r.Setting != nil && r.Setting.Binds != nil {
		errs = append(errs, optional("kind", r.Setting.Binds.Kind, KindNames()...))
	}
	return cmp.Or(append(errs, r.Route.check(), r.Model.check())...)
}

func checkKind(kind string, others ...string) error {
	if kind == "" {
		return errors.New("kind is missing")
	}
	return optional("kind", kind, append(KindNames(), others...)...)
}

func (r *Route) check() error {
	if r == nil {
		return nil
	}
	errs := []error{optional("does", r.Does, routeActions...)}
	if r.Router != nil {
		for i := range r.Router.Methods {
			errs = append(errs, r.Router.Methods[i].check())
		}
	}
	return cmp.Or(errs...)
}

func (m *Model) check() error {
	if m == nil {
		return nil
	}
	var errs []error
	for _, subject := range append(slices.Clip(m.On), m.Gives, m.Passes) {
		errs = append(errs, optional("a subject", subject, modelSubjects...))
	}
	for _, operand := range append(slices.Clip(m.Takes), m.Keys) {
		errs = append(errs, optional("an operand", operand, modelOperands...))
	}
	return cmp.Or(errs...)
}
