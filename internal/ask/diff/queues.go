package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/task"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// queueSides holds the senders of one revision in order, and its consumers by queue.
type queueSides struct {
	senders   []resource.Site
	consumers map[string][]resource.Site
}

func queuesOf(scan *engine.Result) queueSides {
	sides := queueSides{consumers: map[string][]resource.Site{}}
	for _, site := range scan.Sites {
		switch {
		case site.Kind != resource.Queue || !site.IsLive():
		case site.Access == report.Write:
			sides.senders = append(sides.senders, site)
		case site.Access == report.Read && !task.IsJobsOwnQueue(site):
			sides.consumers[site.Name] = append(sides.consumers[site.Name], site)
		}
	}
	return sides
}

// unheardSenders returns the senders whose messages had a consumer before the change, and have none now: it removes
// or renames the last consumer, or renames the queue at the sender alone. Most brokers need no declaration, so
// nothing fails, and the messages are lost.
func (c *change) unheardSenders() (broken []rule.Reference) {
	before, now := queuesOf(c.base), queuesOf(c.head)
	for _, sender := range now.senders {
		if now.consumers[sender.Name] != nil {
			continue
		}
		verdict := resource.Verdict{
			State: resource.Gone,
			Fix:   "Give the sender and its consumer the same name, or stop sending.",
		}
		if consumers := before.consumers[sender.Name]; consumers != nil {
			verdict.Cause = consumers[0].At
			verdict.Problem = fmt.Sprintf(
				"queue %s loses its last consumer by this change, in %s",
				sender.Name,
				verdict.Cause.File.Path,
			)
		} else if old := c.sentBefore(sender, before, now); old != "" {
			verdict.Cause = before.consumers[old][0].At
			verdict.Problem = fmt.Sprintf("this change sends to queue %s in the place of %s, which %s still consumes",
				sender.Name, old, verdict.Cause.File.Path)
		}
		if verdict.Problem != "" && !c.isUnreadable(c.pathNow(verdict.Cause.File.Path)) && !c.mayBeHeard(sender, now) {
			broken = append(broken, rule.Reference{Site: sender, Kind: c.names[resource.Queue].Kind, Verdict: verdict})
		}
	}
	return broken
}

// sentBefore returns the queue that a sender's line sent to in the base, if that has a consumer still, or "".
func (c *change) sentBefore(sender resource.Site, before, now queueSides) string {
	path := sender.At.File.Path
	isNow := func(name string) bool {
		return slices.ContainsFunc(
			now.senders,
			func(s resource.Site) bool { return s.Name == name && s.At.File == sender.At.File },
		)
	}
	for _, old := range before.senders {
		if c.pathNow(old.At.File.Path) != path || before.consumers[old.Name] == nil || now.consumers[old.Name] == nil {
			continue
		}
		// The line stands as it was where a constant holds the name.
		first, last := c.edit(path).replacement(old.At.Line())
		isInPlace := c.edit(path).lineNow(old.At.Line()) == sender.At.Line() ||
			first == last && first == sender.At.Line()
		if isInPlace && !isNow(old.Name) {
			return old.Name
		}
	}
	return ""
}

// mayBeHeard tells whether a sender may have a consumer that is not known by the queue's name: a pattern, a name that
// the change makes computed, a binding to an exchange, or new code that spells the name for a library without a reader.
func (c *change) mayBeHeard(sender resource.Site, now queueSides) bool {
	if strings.Contains(sender.Name, "${") || strings.Contains(sender.Name, resource.Hole) && c.isNewLine(sender.At) {
		return true
	}
	wildcards := strings.NewReplacer("*", resource.Hole, "#", resource.Hole, ">", resource.Hole, "+", resource.Hole)
	for name, consumers := range now.consumers {
		isPlaceholder := strings.Contains(name, "${") && c.isNewLine(consumers[0].At)
		if isPlaceholder || resource.Fits(wildcards.Replace(name), sender.Name) || resource.Fits(sender.Name, name) {
			return true
		}
	}
	isComputed := func(lost report.Unresolved) bool { return lost.Kind == string(resource.Queue) }
	return slices.ContainsFunc(c.newUnresolved(), isComputed) ||
		slices.ContainsFunc(
			c.head.Scan.Files,
			func(file *fact.File) bool { return c.spellsForOthers(file, sender, now) },
		)
}

func (c *change) spellsForOthers(file *fact.File, sender resource.Site, now queueSides) bool {
	if file.Test || c.baseFiles[file.Path] == file {
		return false
	}
	sends := slices.ContainsFunc(now.senders, func(s resource.Site) bool { return s.At.File == file })
	// A new name of the sender's own is spelled in its constant, wherever that is.
	isOldName := slices.ContainsFunc(
		c.base.Sites,
		func(s resource.Site) bool { return s.Kind == resource.Queue && s.Name == sender.Name },
	)
	for text := range file.Root().Below(fact.Literal) {
		if text.Name() != sender.Name {
			continue
		}
		isBinding := text.Enclosing(fact.Call).Kid(fact.Callee).MentionsPart("bind", "with")
		if isBinding || !sends && c.isNewLine(text.At()) && (isOldName || text.Enclosing(fact.Call).OK()) {
			return true
		}
	}
	return false
}

// idleWorkers returns a finding for each queue that a worker's command or settings still name, and whose last job the
// change takes elsewhere.
func (c *change) idleWorkers() (findings []rule.Finding) {
	usedIn := func(scan *engine.Result) map[string]bool {
		used := map[string]bool{}
		for _, site := range scan.Sites {
			if site.Kind == resource.Queue && site.Refers() && site.IsLive() {
				used[site.Name] = true
			}
		}
		return used
	}
	before, now := usedIn(c.base), usedIn(c.head)
	isComputed := func(lost report.Unresolved) bool { return lost.Kind == string(resource.Queue) }
	for _, site := range c.names[resource.Queue].Declarations() {
		language := site.At.File.Language
		isWorker := !language.IsCode() || language.Traits().Commands
		// A job that names no queue goes to the default one.
		isIdle := before[site.Name] && !now[site.Name] && site.Name != "default" && site.Name != "celery"
		if isWorker && isIdle && !slices.ContainsFunc(c.newUnresolved(), isComputed) {
			findings = append(findings, rule.Finding{
				Rule: rule.UnusedDeclaration, Risk: report.Medium, Resources: []string{site.Resource()}, At: site.At,
				Message: fmt.Sprintf("nothing uses queue %s; this change removes its last use", site.Name),
				Fix:     "Have the worker listen on the queue that the jobs go to now, or remove it.",
			})
		}
	}
	return findings
}
