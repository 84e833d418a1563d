package keys

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/near"
)

// Clients knows how well the uses of keys agree with a table, which says how far a missing key can be trusted: a
// middleware or an interceptor that the scan does not see may reshape a whole response.
type Clients struct {
	*Table
	// found and missed hold the names that are used of each object, by whether it has them.
	found, missed map[Scope]map[string]bool
	// recased holds the names that are used in another casing than they are declared in.
	recased map[string]bool
}

// convertedNames is how many recased names show that something converts the casing of all keys.
const convertedNames = 3

// NewClients holds the uses among some sites against a table.
func NewClients(t *Table, sites []resource.Site) *Clients {
	c := &Clients{t, map[Scope]map[string]bool{}, map[Scope]map[string]bool{}, map[string]bool{}}
	for _, site := range sites {
		if site.Kind != resource.Key || site.Scope == "" || !site.Refers() {
			continue
		}
		for _, answer := range t.Ask(site) {
			names := c.found
			if answer.Fit < Recased {
				if slices.Contains(errorKeys, site.Name) {
					continue
				}
				names = c.missed
			}
			if names[answer.Scope] == nil {
				names[answer.Scope] = map[string]bool{}
			}
			names[answer.Scope][site.Name] = true
			if answer.Fit == Recased {
				c.recased[site.Name] = true
			}
		}
	}
	return c
}

// errorKeys holds what frameworks put in the body of a failure, whatever the handler sends.
var errorKeys = strings.Fields("error errors message messages detail details title code status statusCode reason msg")

// Lookup says whether any of a use's routes has its key, and if none does, whether that proves anything.
func (c *Clients) Lookup(use resource.Site) resource.Verdict {
	answers := c.Ask(use)
	if len(answers) == 0 {
		return resource.Verdict{}
	}
	for _, answer := range answers {
		isBridged := answer.Fit == Recased &&
			(len(c.recased) >= convertedNames || isAssumed(answer) || use.Evidence.IsAssumed())
		if answer.Fit == Exact || isBridged {
			return resource.Verdict{State: resource.Live, Cause: answer.Declarations[0].At}
		}
	}
	if slices.ContainsFunc(answers, func(a Answer) bool { return a.Fit == NoObject }) {
		return resource.Verdict{}
	}
	first, name := answers[0], use.Name
	verb := "sends"
	if first.Scope.Side == Request {
		verb = "reads"
	}
	return resource.Verdict{
		State: resource.Unknown, Doubtful: !c.isSurelyUnknown(use, answers),
		Problem: fmt.Sprintf("%s %s no key %s", first.Scope.Route(), verb, name),
		Nearest: func() string { return near.Name(name, first.Keys()) },
	}
}

func isAssumed(a Answer) bool { return a.Declarations[0].Evidence.IsAssumed() }

// isSurelyUnknown tells a key that is missing from responses which were read whole, and which their clients otherwise
// agree with. Clients often send more than a handler reads, and tests often check that a key is absent.
func (c *Clients) isSurelyUnknown(use resource.Site, answers []Answer) bool {
	isDoubtful := func(a Answer) bool {
		isOutvoted := len(c.found[a.Scope]) < len(c.missed[a.Scope]) || len(c.found[a.Scope]) == 0 && a.Fit != Recased
		return a.Scope.Side == Request || a.Scope.Path == Any || !a.IsComplete() || isOutvoted ||
			c.isWrittenBeside(a, use.Name)
	}
	return use.IsLive() && !slices.Contains(errorKeys, use.Name) && !slices.ContainsFunc(answers, isDoubtful)
}

// isWrittenBeside tells whether a function that gives an object its keys also has one more key, for other routes.
// Which of its arms run for this route is not known for sure.
func (c *Clients) isWrittenBeside(a Answer, name string) bool {
	writers := map[fact.Node]bool{}
	for _, o := range a.objects {
		for _, declarations := range o.keys() {
			writers[declarations[0].At.Node().Enclosing(fact.Func)] = true
		}
	}
	delete(writers, fact.Node{})
	return len(writers) > 0 && slices.ContainsFunc(c.declarations, func(declaration resource.Site) bool {
		return declaration.Name == name && writers[declaration.At.Node().Enclosing(fact.Func)]
	})
}

// Successor returns the key that a missing one was most likely renamed to, or "". It is one that no client of the
// route uses, in an object whose keys they otherwise agree with: a key of a like name, or else the only such key.
func (c *Clients) Successor(use resource.Site) string {
	if slices.Contains(errorKeys, use.Name) {
		return ""
	}
	for _, answer := range c.Ask(use) {
		found, missed := c.found[answer.Scope], c.missed[answer.Scope]
		if answer.Scope.Path == Any || len(found) < len(missed) {
			continue
		}
		untaken := slices.DeleteFunc(answer.Keys(), func(name string) bool { return found[name] })
		if alike := near.Respelled(use.Name, untaken); alike != "" {
			return alike
		}
		if len(untaken) == 1 && len(missed) == 1 && answer.IsComplete() {
			return untaken[0]
		}
	}
	return ""
}

// Unused returns nothing, since a route's clients may live anywhere.
func (c *Clients) Unused() []resource.Site { return nil }
