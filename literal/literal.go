// Package literal finds the names of resources in plain text: SQL, keys, env variables, URLs, paths and secrets.
//
// It knows no language and follows no constant. The scanner uses it where there is no code to follow, as in the values
// of settings files; on its own it suits logs, snippets and single strings.
package literal

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/sql"
)

// Match is a resource that a text names.
type Match struct {
	// Resource is an id such as "table:users" or "env:PORT".
	Resource string
	// Start is the byte offset of the name.
	Start int
}

// spelledNames matches a name in its first group that took part, and says by the group's name which kind it is.
var spelledNames = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`\b(?i:getenv|environ(?:\.get)?|env(?:\.fetch|::var)?|GetEnvironmentVariable)[(\[]\s*["'](?P<env>\w+)["']`,
		`\b(?:process|meta)\.env\.(?P<env>\w+)`,
		`[\w)\]](?:\[|\.get\()["'](?P<key>[A-Za-z_][\w-]*)["']`,
		`\b(?:https?|wss?)://(?:[^\s/@"']*@)?(?P<service>[\w.-]*\w)`,
		`(?:^|["'\s=])(?P<route>/api/[\w./{}:-]*[\w}])`,
		`(?:^|["'\s=])(?P<file>/(?:data|etc|home|mnt|opt|srv|tmp|usr|var)/[\w./-]*\w|` +
			`[\w./-]+\.(?:csv|json|xml|ya?ml|parquet|db)\b)`,
	}, "|"))
})

// Scan returns the resources that a text names, in order. A text that is an SQL statement gives its tables and columns.
func Scan(text string) []Match {
	text = Mask(text, Secrets(text, false))
	var matches []Match
	if sql.IsStatement(text) {
		matches = inSQL(text)
	}
	for _, v := range Variables(text) {
		if v.Name == strings.ToUpper(v.Name) {
			matches = append(matches, Match{"env:" + v.Name, v.Start})
		}
	}
	pattern := spelledNames()
	for _, groups := range pattern.FindAllStringSubmatchIndex(text, -1) {
		for i, kind := range pattern.SubexpNames() {
			if start := groups[2*i]; kind != "" && start >= 0 {
				name := text[start:groups[2*i+1]]
				if kind == "service" {
					name = strings.ToLower(name)
				}
				matches = append(matches, Match{kind + ":" + name, start})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return a.Start - b.Start })
	return matches
}

func inSQL(text string) []Match {
	var matches []Match
	for _, statement := range sql.Read(text) {
		for _, table := range statement.Tables {
			matches = append(matches, Match{"table:" + table.Text, table.At})
		}
		for _, column := range statement.Columns {
			if owner := column.Owner(); owner != "" {
				matches = append(matches, Match{"column:" + owner + "." + column.Text, column.At})
			}
		}
	}
	return matches
}

// Hosts returns, in lower case, each word of a setting's value that may be a host: that of a URL, or one with a dot.
func Hosts(value string) []string {
	var hosts []string
	for at := 0; at < len(value); {
		word := leadingName(value[at:], true)
		inURL := strings.HasSuffix(value[:at], "://") || strings.HasSuffix(value[:at], "@")
		if host := strings.Trim(word, ".-"); host != "" && (inURL || strings.Contains(host, ".")) {
			hosts = append(hosts, strings.ToLower(host))
		}
		at += max(len(word), 1)
	}
	return hosts
}
