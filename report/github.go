package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/plain"
)

var githubLevels = map[Risk]string{High: "error", Medium: "warning", Low: "notice"}

// writeGitHub writes workflow commands, which the Actions runner turns into annotations.
func writeGitHub(w *bufio.Writer, r *Report, o Options) error {
	for _, f := range alerts(r, o) {
		level, message := githubLevels[f.Risk], f.Message+"\n"+f.Fix
		if reason := o.exemption(f); reason != "" {
			level, message = githubLevels[Medium], message+"\n"+reason
		}
		line := max(f.Line, 1)
		position := fmt.Sprintf("line=%d,endLine=%d", line, max(line, f.EndLine))
		// The runner takes columns only for an annotation of one line.
		if f.EndLine <= line && f.Column > 0 {
			position += fmt.Sprintf(",col=%d,endColumn=%d", f.Column, max(f.Column, f.EndColumn))
		}
		fmt.Fprintf(w, "::%s file=%s,%s,title=%s::%s\n", level, githubProperty(o.hosted(f.Repo, f.File)),
			position, githubProperty("shadowscan "+f.Rule), githubData(message))
	}
	return nil
}

func githubData(text string) string {
	return plain.Line(strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace(text))
}

func githubProperty(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(githubData(text))
}
