package report

import "bufio"

var gitlabSeverities = map[Risk]string{High: "critical", Medium: "major", Low: "minor"}

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

// writeGitLab writes a Code Quality report.
func writeGitLab(w *bufio.Writer, r *Report, o Options) error {
	return encodeJSON(w, rowsOf(alerts(r, o), func(f Finding) gitlabIssue {
		issue := gitlabIssue{Description: f.advice(), CheckName: f.Rule, Fingerprint: f.Fingerprint}
		issue.Severity = gitlabSeverities[f.Risk]
		issue.Location.Path = o.hosted(f.Repo, f.File)
		issue.Location.Lines.Begin, issue.Location.Lines.End = max(f.Line, 1), max(f.Line, f.EndLine, 1)
		return issue
	}))
}
