package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Options says how a report is written. The zero value writes the short text of a scan.
type Options struct {
	// Format is one of Formats; empty means text.
	Format string
	// Command is what made the report: scan (also when empty), diff, impact, link, list, trace, unused or rename.
	Command string
	// MinRisk leaves out the findings below it; empty keeps all.
	MinRisk Risk
	// Only holds the ids of the rules whose findings are asked for; empty keeps all.
	Only []string
	// FailOn is the risk from which a finding fails the run. Such a finding is never left out or cut.
	// If it is empty, diff fails on high findings, and other commands on none.
	FailOn Risk
	// All lifts the limit on the length of text.
	All bool
	// Limit, if above 0, gives each list of the text that many rows at most, in place of the limit on its length.
	Limit int
	// Compact is for text that a program's model reads: columns are not lined up, and no flag is suggested.
	Compact bool
	// Verbose adds each layer's counts to text.
	Verbose bool
	// Color adds terminal colours to text.
	Color bool
	// Rules describes the rules that findings name.
	Rules []Rule
	// Version is the version of the tool.
	Version string
	// Name is the repository's, for the title of the HTML page.
	Name string
	// Prefix is the root's path within its repository, for the formats that a code host reads.
	Prefix string
	// Warn, if set, is told when a format cannot hold all of the report.
	Warn func(message string)
}

// A writer leaves errors to its buffer, which keeps the first and reports it when flushed.
var writers = map[string]func(*bufio.Writer, *Report, Options) error{
	"text":     writeText,
	"json":     writeJSON,
	"markdown": writeMarkdown,
	"sarif":    writeSARIF,
	"html":     writeHTML,
	"github":   writeGitHub,
	"gitlab":   writeGitLab,
	"baseline": writeBaseline,
}

// Formats lists the output formats.
func Formats() []string {
	return []string{"text", "json", "sarif", "markdown", "html", "github", "gitlab", "baseline"}
}

// Render writes r to w in the format that options name.
func Render(w io.Writer, r *Report, options Options) error {
	if options.Format == "" {
		options.Format = "text"
	}
	write, ok := writers[options.Format]
	if !ok {
		return fmt.Errorf("unknown format %q; use one of %s", options.Format, strings.Join(Formats(), ", "))
	}
	return buffered(w, func(w *bufio.Writer) error { return write(w, r, options) })
}

func buffered(w io.Writer, write func(*bufio.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// Fails tells whether a finding fails the run.
func (o Options) Fails(f Finding) bool {
	if o.FailOn == "" && o.Command == "diff" {
		return f.Risk == High && f.Exempt == ""
	}
	return f.Risk.AtLeast(o.FailOn) && f.Exempt != Untouched
}

// shown returns the findings that the options keep, in their order.
func (o Options) shown(findings []Finding) []Finding {
	kept := make([]Finding, 0, len(findings))
	for _, f := range findings {
		isAsked := len(o.Only) == 0 || slices.Contains(o.Only, f.Rule)
		if isAsked && (o.MinRisk == "" || f.Risk.AtLeast(o.MinRisk)) || o.Fails(f) {
			kept = append(kept, f)
		}
	}
	return kept
}
