package task

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/symbol"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// celery reads Celery's tasks, its schedule and routes, and the queues in its settings and those of django-rq.
func (g *gathered) celery(e *resolve.Evaluator, file *fact.File) {
	if file.Language != fact.Python {
		return
	}
	for n := range file.Root().BelowAny(fact.Func, fact.Map, fact.Call, fact.Var, fact.Assign, fact.Pair) {
		switch n.Kind() {
		case fact.Func:
			g.celeryTask(e, n)
		case fact.Map, fact.Call:
			task := n.Entry("task")
			if task.OK() && (n.Entry("schedule").OK() || n.Entry("crontab").OK() || n.Entry("interval").OK()) {
				g.Add(sitesOf(e, e.Eval(task), report.Write)...)
				g.Add(sitesOf(e, e.Eval(n.Entry("options").Entry("queue")), report.Write)...)
			}
		case fact.Var:
			g.setting(e, n.Name(), n.Kid(fact.Value))
		case fact.Assign:
			g.setting(e, n.Kid(fact.Target).Name(), n.Kid(fact.Value))
		case fact.Pair:
			g.setting(e, n.Kid(fact.Key).Name(), n.Kid(fact.Value))
		}
	}
}

func (g *gathered) celeryTask(e *resolve.Evaluator, function fact.Node) {
	decorator := function.Annotated("task", "shared_task")
	if !decorator.OK() {
		return
	}
	if !e.Projects.Of(function.File().Path).Uses("celery") && !e.Eval(decorator.Kid(fact.Callee)).Is("celery.*") {
		return
	}
	if name := decorator.Entry("name"); name.OK() {
		g.Add(sitesOf(e, e.Eval(name), report.Declare)...)
	} else {
		g.unnamed = append(g.unnamed, function)
	}
}

func (g *gathered) declareAfterModule(scan *detect.Scan, function fact.Node) {
	modules := symbol.ModuleNames(scan, function.File().Path)
	name := modules[0] + "." + function.Name()
	g.Add(site(name, function.At(), report.Declare))
	for _, module := range modules[1:] {
		alias := resource.Alias{Kind: resource.Queue, Name: module + "." + function.Name(), Of: name}
		g.Aliases = append(g.Aliases, alias)
	}
}

func (g *gathered) setting(e *resolve.Evaluator, name string, value fact.Node) {
	if !lex.EndsWith(name, "routes", "ROUTES", "queues", "QUEUES", "queue", "QUEUE") {
		return
	}
	switch name = strings.ToLower(name); {
	case lex.EndsWith(name, "task_routes", "celery_routes"):
		for route := range value.Kids(fact.Item) {
			if task := route.Kid(fact.Key); task.Kind() == fact.Literal && !strings.Contains(task.Name(), "*") {
				// A route that no task takes does no harm by itself.
				use := site(task.Name(), task.At(), report.Write)
				use.Evidence = resource.NameOnly
				g.Add(use)
			}
			g.Add(sitesOf(e, e.Eval(route.Kid(fact.Value).Entry("queue")), report.Write)...)
		}
	case lex.EndsWith(name, "task_queues", "celery_queues", "rq_queues"):
		for queue := range value.Kids(fact.Item) {
			for _, spelled := range []fact.Node{queue.Kid(fact.Key), queue.Arg(0)} {
				g.defaults = append(g.defaults, sitesOf(e, e.Eval(spelled), report.Declare)...)
			}
		}
	case lex.EndsWith(name, "task_default_queue", "celery_default_queue"):
		g.defaults = append(g.defaults, sitesOf(e, e.Eval(value), report.Declare)...)
	}
}
