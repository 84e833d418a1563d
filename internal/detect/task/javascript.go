package task

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/report"
)

// bull reads the names of the jobs of Bull and BullMQ: where one is added, and where a processor takes only that name.
func (g *gathered) bull(e *resolve.Evaluator, file *fact.File) {
	project := e.Projects.Of(file.Path)
	if file.Language.Family() != fact.JavaScript || !project.Uses("bull") && !project.Uses("bullmq") {
		return
	}
	for call := range file.Root().Below(fact.Call) {
		isOnQueue := func() bool { return e.Eval(call.Receiver()).Is("bull.*", "bullmq.*") }
		switch name := call.CallName(); {
		case name == "Process" && call.Role() == fact.Annotation, name == "process" && isOnQueue():
			g.Add(sitesOf(e, e.Eval(call.Arg(0)), report.Declare)...)
		case name == "add" && call.Arg(1).OK() && isOnQueue():
			g.added = append(g.added, sitesOf(e, e.Eval(call.Arg(0)), report.Write)...)
		}
	}
}

func (g *gathered) addProcessedJobs() {
	declared := map[string]bool{}
	for _, site := range g.Sites {
		declared[site.Name] = declared[site.Name] || site.Access == report.Declare
	}
	for _, site := range g.added {
		if declared[site.Name] {
			g.Add(site)
		}
	}
}
