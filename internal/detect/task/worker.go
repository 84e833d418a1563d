package task

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/command"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

// queuesOf returns the queues that a command gives to a worker.
func queuesOf(c command.Command) (queues []command.Word, isWorker bool) {
	if rest, ok := c.From("celery dramatiq"); ok {
		_, isWorker = c.From("worker dramatiq")
		if isWorker {
			queues = command.Option(rest, "-Q --queues")
		}
		return queues, isWorker
	}
	if rest, ok := c.From("sidekiq good_job shoryuken queue:work queue:listen delayed_job"); ok {
		return command.Option(rest, "-q --queue --queues"), false
	}
	if _, ok := c.From("resque:work resque:workers jobs:work"); ok {
		return command.Option(c.Words, "QUEUE QUEUES"), false
	}
	rest, isWorker := c.From("rqworker")
	if after, ok := c.From("rq"); ok && len(after) > 0 && lex.Among(after[0].Text, "worker worker-pool") {
		rest, isWorker = after[1:], true
	}
	if !isWorker {
		return nil, false
	}
	return operands(rest), true
}

// operands returns the words of RQ's worker that are neither an option nor its value.
func operands(words []command.Word) (found []command.Word) {
	const switches = "-b --burst -s --with-scheduler -v --verbose -q --quiet --disable-job-desc-logging"
	isValue := false
	for _, word := range words {
		isOption := strings.HasPrefix(word.Text, "-")
		if word.Text == ">" {
			break
		}
		if !isOption && !isValue {
			found = append(found, word)
		}
		isValue = isOption && !strings.Contains(word.Text, "=") && !lex.Among(word.Text, switches)
	}
	return found
}

// workerSettings reads the queues in the settings of Sidekiq, Solid Queue, Shoryuken and Horizon, and in schedules.
func (g *gathered) workerSettings(file *fact.File) {
	name := path.Base(file.Path)
	isYAML := file.Language == fact.YAML
	isOfWorkers := name == "horizon.php" ||
		isYAML && lex.StartsWith(name, "sidekiq", "queue.", "solid_queue", "shoryuken")
	isOfSchedule := isYAML && lex.ContainsAny(name, "schedul", "recurring", "cron")
	if !isOfWorkers && !isOfSchedule {
		return
	}
	for pair := range file.Root().Below(fact.Pair) {
		key, value, entry := strings.TrimPrefix(pair.Kid(fact.Key).Name(), ":"), pair.Kid(fact.Value), pair.Parent()
		isScheduled := entry.Entry("cron").OK() || entry.Entry("every").OK() || entry.Entry("schedule").OK()
		switch {
		case key == "queue" && isScheduled && value.Kind() == fact.Literal:
			g.Add(site(value.Name(), value.At(), report.Write))
		case isOfWorkers && (key == "queues" || key == "queue" && name == "horizon.php"):
			for n := range value.All() {
				isEmbedded := strings.Contains(n.Name(), "<%") || n.Parent().Kind() == fact.Call
				if n.Kind() == fact.Literal && !isEmbedded {
					g.listen(command.Word{Text: n.Name(), At: n.At()})
				}
			}
		}
	}
}

// declareByWildcards lets a worker that listens on "*" or "mail*" declare each job's queue that fits.
func declareByWildcards(found *resource.Found) {
	var wildcards []resource.Site
	found.Sites = slices.DeleteFunc(found.Sites, func(s resource.Site) bool {
		isWildcard := s.Kind == resource.Queue && s.Access == report.Declare && strings.HasSuffix(s.Name, "*") &&
			!s.At.File.Language.IsCode()
		if isWildcard {
			wildcards = append(wildcards, s)
		}
		return isWildcard
	})
	for _, wildcard := range wildcards {
		for _, use := range found.Sites {
			fits := use.Kind == resource.Queue && strings.HasPrefix(use.Name, strings.TrimSuffix(wildcard.Name, "*"))
			if fits && use.Refers() && !strings.Contains(use.Name, resource.Hole) {
				found.Add(site(use.Name, wildcard.At, report.Declare))
			}
		}
	}
}

// IsJobsOwnQueue tells the site at which a job says where it is sent. It is a worker that consumes that queue.
func IsJobsOwnQueue(site resource.Site) bool {
	n := site.At.Node()
	call := n.Enclosing(fact.Call)
	if call.Role() == fact.Annotation && call.Parent().Kind() == fact.Func {
		return call.CallName() == "job" || call.Entry("queue").Contains(n) && lex.EndsWith(call.CallName(), "task")
	}
	return lex.Among(call.CallName(), "queue_as sidekiq_options")
}
