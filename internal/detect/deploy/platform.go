package deploy

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// readPlatforms reads what runs code at a host: Terraform, Procfiles, task definitions, serverless frameworks and the
// files of platforms such as Fly and Render.
func (r *reader) readPlatforms(files []*fact.File) {
	groups, members := byGroup(files, platformOf)
	for _, group := range groups {
		var services []*Service
		for _, file := range members[group] {
			for _, holder := range r.holdersIn(file) {
				services = append(services, r.hosted(group, holder))
			}
		}
		if first := members[group][0]; len(services) == 0 && first.Language != fact.Terraform {
			whole := cmp.Or(first.Root().Kid(fact.Body), first.Root())
			name := cmp.Or(plainText(whole.Entry("app"), whole.Entry("service"), whole.Entry("name")), stemOf(first))
			services = []*Service{{Name: name, At: whole.At(), Group: group, Unseen: 1}}
		}
		r.shareLoose(services, members[group])
		r.services = append(r.services, services...)
	}
}

func platformOf(file *fact.File) string {
	folder, stem, whole := path.Dir(file.Path), stemOf(file), file.Root().Kid(fact.Body)
	switch {
	case file.Language == fact.Terraform:
		return "terraform " + folder
	case file.Language == fact.Procfile, path.Base(file.Path) == "app.json":
		return "procfile " + folder
	case whole.Entry("apiVersion").OK():
		return ""
	case lex.Among(stem, "serverless fly render app wrangler deploy"), whole.Entry("containerDefinitions").OK(),
		whole.Entry("Resources").OK():
		return "platform " + file.Path
	}
	return ""
}

// runKeys say what a container or a function runs.
var runKeys = strings.Fields("image Image handler Handler CodeUri startCommand command")

// holdersIn returns the maps that describe a service each: those that say what they run, and Terraform's blocks that
// set variables.
func (r *reader) holdersIn(file *fact.File) (holders []fact.Node) {
	for candidate := range file.Root().Below(fact.Map) {
		runs := slices.ContainsFunc(runKeys, func(key string) bool { return textOf(candidate.Entry(key)) != "" })
		if isInLast := len(holders) > 0 && holders[len(holders)-1].Contains(candidate); runs && !isInLast {
			holders = append(holders, candidate)
		}
	}
	if file.Language != fact.Terraform {
		return holders
	}
	for block := range file.Root().Kid(fact.Body).Kids(fact.Item) {
		body := block.Kid(fact.Value).Kid(fact.Item).Kid(fact.Value)
		switch block.Kid(fact.Key).Name() {
		case "resource":
			body = body.Kid(fact.Item).Kid(fact.Value)
		case "module":
		default:
			continue
		}
		if !slices.ContainsFunc(holders, body.Contains) && len(r.entriesIn(body)) > 0 {
			holders = append(holders, body)
		}
	}
	return holders
}

func (r *reader) hosted(group string, holder fact.Node) *Service {
	named := holder
	for named.OK() && lex.Among(named.Parent().Kid(fact.Key).Name(), "Properties containers container spec template") {
		named = named.Enclosing(fact.Map)
	}
	key := named.Parent().Kid(fact.Key)
	s := &Service{
		Name: cmp.Or(plainText(holder.Entry("name"), holder.Entry("Name"), key), stemOf(holder.File())),
		At:   cmp.Or(key, holder).At(), Group: group, Entries: r.entriesIn(holder),
		image: textOf(cmp.Or(holder.Entry("image"), holder.Entry("Image"))),
	}
	folder := path.Dir(holder.File().Path)
	switch source := plainText(holder.Entry("CodeUri"), holder.Entry("rootDir"), holder.Entry("source_path")); {
	case holder.File().Language == fact.Procfile:
		s.Folder = folder
	case source != "" && r.hasCode(path.Join(folder, source)):
		s.Folder = path.Join(folder, source)
	}
	// A platform's console holds more variables. Terraform holds all, unless it computes some.
	if holder.File().Language != fact.Terraform || computesVariables(holder) {
		s.Unseen++
	}
	return s
}

// computesVariables tells a block that takes variables from an expression: merge(var.extra, {...}), dynamic "env".
func computesVariables(block fact.Node) bool {
	for pair := range block.Below(fact.Pair) {
		key, value := pair.Kid(fact.Key).Name(), pair.Kid(fact.Value)
		isWritten := value.Kind() == fact.Map || value.Kind() == fact.List
		holdsVariables := lex.StartsWith(key, "env", "variables", "secrets", "app_settings")
		if key == "dynamic" || key == "environmentFiles" || holdsVariables && !isWritten {
			return true
		}
	}
	return false
}
