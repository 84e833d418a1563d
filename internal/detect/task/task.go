// Package task finds what declares the names of background work: a task by its own name, and a queue by the worker that
// listens on it. It also finds their uses in schedules and routing tables. Rows describe the calls that send work.
package task

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/command"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// gathered is what some files say.
type gathered struct {
	resource.Found
	// defaults holds the queues of a worker that is given none.
	defaults []resource.Site
	// unnamed holds the tasks that are named after their module.
	unnamed []fact.Node
	// added holds the names of jobs that are added to a queue. They matter only if a processor goes by them.
	added []resource.Site
}

// Detect adds its sites to what was found.
func Detect(scan *detect.Scan, commands []command.Command, found *resource.Found) {
	var all gathered
	for _, part := range resolve.EachFile(scan.Program, pass.New("tasks"), read) {
		all.Merge(part.Found)
		all.defaults, all.added = append(all.defaults, part.defaults...), append(all.added, part.added...)
		for _, function := range part.unnamed {
			all.declareAfterModule(scan, function)
		}
	}
	listed, unlisted := 0, 0
	for _, c := range commands {
		switch queues, isWorker := queuesOf(c); {
		case len(queues) > 0:
			listed++
			all.listen(queues...)
		case isWorker:
			unlisted++
		}
	}
	if unlisted > 0 || listed == 0 {
		all.Add(all.defaults...)
	}
	all.addProcessedJobs()
	found.Merge(all.Found)
	declareByWildcards(found)
}

func read(e *resolve.Evaluator, file *fact.File) (g gathered) {
	if file.Test || file.Generated {
		return g
	}
	for _, match := range e.Matches(file) {
		isQueue := match.Row.Names != nil && match.Row.Names.Kind == string(resource.Queue)
		if isQueue && lex.EndsWith(match.Node.CallName(), "Worker", "Processor") {
			for _, queues := range e.Named(match.Node, match.Row, nil) {
				g.Add(sitesOf(e, queues, report.Declare)...)
			}
		}
	}
	g.celery(e, file)
	g.bull(e, file)
	g.workerSettings(file)
	return g
}

func site(name string, at fact.Place, access report.Access) resource.Site {
	return resource.Site{Kind: resource.Queue, Name: name, Access: access, At: at}
}

// sitesOf returns a site where each name of a text or list is spelled.
func sitesOf(e *resolve.Evaluator, names *resolve.Value, access report.Access) (sites []resource.Site) {
	for _, element := range e.Elements(names) {
		for option := range element.Options() {
			if option.Kind == resolve.Literal && detect.HasWord(option.Text) {
				sites = append(sites, site(option.Text, option.At, access))
			}
		}
	}
	return sites
}

// listen declares the queues of a worker, which may have weights or limits among them.
func (g *gathered) listen(queues ...command.Word) {
	for _, list := range queues {
		for _, queue := range list.Split(",") {
			name, _, _ := strings.Cut(strings.TrimSpace(queue.Text), ":")
			switch name = strings.TrimPrefix(name, "+"); {
			case strings.Contains(name, resource.Hole):
				g.Unread(resource.Queue, queue.At, name)
			case detect.HasWord(name) || name == "*":
				g.Add(site(name, queue.At, report.Declare))
			}
		}
	}
}
