// Package hook tells a coding agent, after each of its edits, what diff has found that the agent has not yet heard.
package hook

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/cache"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/report"
)

// Event is what an agent's host gives a hook on stdin. All of it may be missing.
type Event struct {
	Session string `json:"session_id"`
	Name    string `json:"hook_event_name"`
	// Folder is where the agent works, which may be another work tree than the one that the host started in.
	Folder string `json:"cwd"`
}

// maxEvent is room for an event that holds a whole edited file.
const maxEvent = 64 << 20

// ReadEvent reads an event. Anything else is no event, as when a person tries the hook.
func ReadEvent(source io.Reader) (event Event) {
	if json.NewDecoder(io.LimitReader(source, maxEvent)).Decode(&event) != nil {
		return Event{}
	}
	return event
}

// maxRows keeps a rename that breaks a thousand lines from filling the agent's context.
const maxRows = 20

// News returns what is new in a change since the last call of the same session, or "". What was mended and breaks
// again is new. Without a cache, all is.
func News(
	change *report.Report, options report.Options, memory *cache.Cache, root string, event Event,
) (string, error) {
	key := cache.KeyOf("hook", root, event.Session)
	before, now := map[string]bool{}, []string{}
	for _, id := range strings.Split(string(memory.Get(key)), "\x00") {
		before[id] = true
	}
	isOld := func(id string) bool {
		now = append(now, id)
		return before[id]
	}
	findings := slices.DeleteFunc(slices.Clone(change.Findings), func(f report.Finding) bool {
		onlyDescribes := slices.ContainsFunc(options.Rules, func(r report.Rule) bool {
			return r.ID == f.Rule && r.Descriptive
		})
		return !options.Fails(f) && (onlyDescribes || f.Exempt != "" || !f.Risk.AtLeast(options.MinRisk))
	})
	news := *change
	news.Findings = slices.DeleteFunc(slices.Clone(findings), func(f report.Finding) bool {
		return isOld(f.Fingerprint + string(f.Risk))
	})
	news.Possible = slices.DeleteFunc(slices.Clone(change.Possible), func(p report.Place) bool {
		return isOld(p.File + " " + p.Resource + " " + p.Quote)
	})
	memory.Put(key, []byte(strings.Join(now, "\x00")))
	if len(news.Findings)+len(news.Possible) == 0 {
		return "", nil
	}
	var text strings.Builder
	options.Format, options.Limit, options.Compact = "text", maxRows, true
	if err := report.Render(&text, &news, options); err != nil {
		return "", err
	}
	lead := "shadowscan diff found this since the last edit."
	if standing := len(findings) - len(news.Findings); standing > 0 {
		lead += fmt.Sprintf(" Still open from before: %s.", page.Count(standing, "finding"))
	}
	return lead + "\n" + page.Untrusted("repository", strings.TrimSpace(text.String())) + "\n", nil
}

// reply is the answer that hosts take on stdout.
type reply struct {
	// Decision and Reason keep an agent from stopping.
	Decision string  `json:"decision,omitempty"`
	Reason   string  `json:"reason,omitempty"`
	Output   *output `json:"hookSpecificOutput,omitempty"`
}

type output struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext"`
}

// Reply puts news in the form in which the event's host hands it to the model. Without an event it stays as it is.
func (e Event) Reply(news string) (string, error) {
	r := reply{Output: &output{e.Name, news}}
	switch {
	case news == "" || e.Name == "":
		return news, nil
	case strings.HasSuffix(e.Name, "Stop"):
		r = reply{Decision: "block", Reason: news}
	}
	data, err := json.Marshal(r)
	return string(data) + "\n", err
}
