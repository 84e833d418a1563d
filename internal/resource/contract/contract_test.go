package contract

import (
	"slices"
	"testing"

	"github.com/shadowscan/shadowscan/report"
)

func TestAmong(t *testing.T) {
	ghost := func(resource, file, language, project string) report.Site {
		return report.Site{Resource: resource, Access: report.Read, Ghost: true, File: file, Language: language, Project: project}
	}
	inTest, tracked := ghost("table:tested", "a_test.go", "go", "a"), ghost("table:tracked", "a.go", "go", "a")
	inTest.Test, tracked.Ghost = true, false
	alsoTracked := tracked
	alsoTracked.File = "b.go"
	var got []string
	for _, contract := range Among([]report.Site{
		ghost("key:id", "a.go", "go", "a"), ghost("key:id", "b.py", "python", "b"),
		ghost("key:name", "a.go", "go", "a"), ghost("key:name", "b.go", "go", "a"),
		ghost("table:local", "a.go", "go", "a"), ghost("table:local", "b.go", "go", "a"),
		ghost("env:SHARED", "a.go", "go", "a"), ghost("env:SHARED", "b.py", "python", "b"),
		ghost("table:alone", "a.go", "go", "a"), ghost("table:tested", "a.go", "go", "a"), inTest, tracked, alsoTracked,
		{Resource: "route:/a", Access: report.Declare, File: "a.go", Language: "go"}, ghost("route:/a", "b.ts", "typescript", "b"),
	}) {
		got = append(got, contract.Resource)
	}
	if want := []string{"route:/a", "env:SHARED", "table:local", "key:name"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
