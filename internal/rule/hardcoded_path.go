package rule

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var hardcodedPath = rule{
	Rule: report.Rule{
		ID: "hardcoded-path", Risk: report.Medium,
		Summary: "A file opened by an absolute or literal name",
		Explanation: "The code uses an absolute path, or opens a data file by a literal name. It then depends on " +
			"how one machine is laid out, and on whatever else writes or reads that file. Devices and the kernel's " +
			"own files are exempt. Where more than three uses start from one constant or stand in one shell script, " +
			"they share a finding.",
		Example:     `open("/var/lib/census/returns.csv")`,
		Fix:         "Take the path from a setting or an argument.",
		Descriptive: true,
	},
	check: hardcodedPaths,
}

var dataExtensions = strings.Fields(
	".csv .tsv .json .jsonl .ndjson .xml .yaml .yml .toml .parquet .avro " +
		".db .sqlite .sqlite3 .xls .xlsx .pkl .pickle .h5 .dat",
)

// mostPerRoot is how many paths below one hard-coded root get a finding each. Beyond it they share one, as they share
// their fix.
const mostPerRoot = 3

func hardcodedPaths(in *Input) []Finding {
	var findings []Finding
	for _, sites := range grouped(in.Sites, func(s resource.Site) (fact.Place, bool) {
		root := s.Start
		if s.At.File.Language == fact.Shell {
			// A script that sets up a machine is made of paths.
			root = fact.Place{File: s.At.File}
		}
		return root, s.Kind == resource.File && s.Access.IsUse() && s.IsLive() && pathFault(s) != ""
	}) {
		if first := sites[0]; len(sites) > mostPerRoot {
			f := covering(sites, fmt.Sprintf("%s, and %d more uses are like it", pathFault(first), len(sites)-1))
			f.Resources = f.Resources[:1]
			findings = append(findings, f)
			continue
		}
		for _, site := range sites {
			findings = append(findings, covering([]resource.Site{site}, pathFault(site)))
		}
	}
	return findings
}

// pathFault says what is hard-coded about a file's use, or "".
func pathFault(site resource.Site) string {
	verb := "reads"
	if site.Access == report.Write {
		verb = "writes"
	}
	switch name := site.Name; {
	case strings.HasPrefix(name, "/dev/"),
		strings.HasPrefix(name, "/proc/"),
		strings.HasPrefix(name, "/sys/"),
		site.Start.File == nil:
	case isSettable(site.Start):
	case strings.HasPrefix(name, "/"), len(name) > 2 && name[1] == ':' && (name[2] == '\\' || name[2] == '/'):
		return fmt.Sprintf("%s the absolute path %s", verb, name)
	case slices.Contains(dataExtensions, strings.ToLower(path.Ext(name))):
		return fmt.Sprintf("%s the data file %s by a literal name", verb, name)
	}
	return ""
}

// isSettable tells a path that is only the first value of a property, which settings are bound to.
func isSettable(start fact.Place) bool { return start.Node().Parent().Has(fact.Settable) }
