package work

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/scout/page"
)

// role is a sort of worker, which a task calls for by one of its verbs.
type role struct {
	name  string
	wave  int
	verbs string
	// first returns the files that it reads before the key files. It may be nil.
	first func(Files) []string
	// criteria holds what it must have done whatever the task.
	criteria []string
	// edits and tests say which criteria the task and the repository add.
	edits, tests bool
}

var roles = []role{
	{
		name: "researcher", wave: 1, verbs: "research investigate explore evaluate compare study survey",
		criteria: []string{"each question has an answer with its source", "`shadowscan verify` passes on the findings"},
	},
	{
		name: "planner", wave: 1, verbs: "plan architect outline prioritize prioritise",
		first:    func(f Files) []string { return f.Shape },
		criteria: []string{"each step names its files and what it waits for", "`shadowscan verify` passes on the plan"},
	},
	{
		name: "designer", wave: 2, verbs: "design redesign sketch prototype wireframe",
		first:    func(f Files) []string { return f.Shape },
		criteria: []string{"each new table, route and setting is named", "empty and failing states are covered"},
	},
	{
		name: "analyst", wave: 2, verbs: "analyze analyse audit assess review measure benchmark diagnose",
		first: func(f Files) []string { return f.Around },
		criteria: []string{"each finding cites a line or a measurement",
			"the findings are ranked, each with a next step"},
	},
	{
		name: "developer", wave: 3, edits: true, tests: true,
		verbs: `add build implement create develop code fix debug refactor rename migrate update upgrade bump remove
			delete drop replace change integrate optimize optimise improve move extract rewrite convert enable
			disable allow support make`,
	},
	{
		name: "writer", wave: 3, verbs: "write document draft describe explain",
		first:    func(f Files) []string { return f.Docs },
		criteria: []string{"the text says what the code now does", "each example has been run"},
	},
	{
		name: "tester", wave: 4, verbs: "test verify validate", tests: true,
		first:    func(f Files) []string { return f.Tests },
		criteria: []string{"a test fails without the change", "bad input and limits are tried"},
	},
}

var general = role{name: "general", wave: 1, edits: true, tests: true}

// in gives the role its files and criteria for a task.
func (r role) in(task Task) Role {
	files, criteria := task.Key, slices.Clone(r.criteria)
	if r.first != nil {
		files = slices.Concat(r.first(task.Files), files)
	}
	if r.edits {
		criteria = append(criteria, "`shadowscan diff` passes")
	}
	if r.edits && len(task.Contracts) > 0 {
		criteria = append(criteria, "the other sites of "+page.List(page.Codes(task.Contracts), 2)+" still agree")
	}
	if r.tests && task.TestCommand != "" {
		criteria = append(criteria, page.Code(task.TestCommand)+" passes")
	}
	for _, accepted := range task.Accepted {
		if r.tests {
			criteria = append(criteria, page.Inline(accepted))
		}
	}
	return Role{Name: r.name, Wave: r.wave, Files: firstFiles(files), Criteria: criteria}
}
