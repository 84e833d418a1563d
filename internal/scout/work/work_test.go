package work

import (
	"fmt"
	"testing"
)

func TestPlan(t *testing.T) {
	for task, want := range map[string]string{
		"Researching queues, then implemented and verifies":            "researcher/1 developer/3 tester/4 high 9",
		"Planning and analysis; docs were written":                     "planner/1 analyst/2 writer/3 high 9",
		"The updated planet":                                           "general/1 low 3",
		"Dark mode":                                                    "general/1 low 3",
		"Fix the build, skip research":                                 "developer/3 low 3",
		"Write unit tests for the parser":                              "tester/4 low 3",
		"Implement exports and document them":                          "developer/3 writer/3 medium 5",
		"Add exports with tests":                                       "developer/3 tester/4 medium 5",
		"Research queues, implement one and test it":                   "researcher/1 developer/3 tester/4 high 9",
		"Test, research, plan, design, analyze, build and document it": "researcher/1 planner/1 designer/2 analyst/2 tester/4 high 12",
	} {
		split, got := Plan(Task{Text: task}), ""
		for _, role := range split.Roles {
			got += fmt.Sprintf("%s/%d ", role.Name, role.Wave)
		}
		if got += fmt.Sprint(split.Complexity, " ", split.Score); got != want {
			t.Errorf("%s: got %s, want %s", task, got, want)
		}
	}
}

func TestEachRoleGetsItsFilesAndCriteria(t *testing.T) {
	split := Plan(Task{
		Text: "fix and test", Files: Files{Key: []string{"a.go"}, Tests: []string{"a_test.go", "a.go"}},
		Contracts: []string{"table:t"}, Accepted: []string{"totals are rounded"}, TestCommand: "make test",
	})
	want := "[{developer 3 [a.go] [`shadowscan diff` passes the other sites of `table:t` still agree `make test` passes totals are rounded]} " +
		"{tester 4 [a_test.go a.go] [a test fails without the change bad input and limits are tried `make test` passes totals are rounded]}]"
	if got := fmt.Sprint(split.Roles); got != want {
		t.Errorf("got %s", got)
	}
}
