package rule

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/report"
)

var hardcodedPath = rule{
	Rule: report.Rule{
		ID: "hardcoded-path", Risk: report.Medium,
		Summary: "A file opened by an absolute or literal name",
		Explanation: "The code uses an absolute path, or opens a data file by a literal name. It then depends on how one machine " +
			"is laid out, and on whatever else writes or reads that file. Devices and the kernel's own files are exempt.",
		Example: `open("/var/lib/census/returns.csv")`,
		Fix:     "Take the path from a setting or an argument.",
	},
	check: hardcodedPaths,
}

var dataExtensions = strings.Fields(".csv .tsv .json .jsonl .ndjson .xml .yaml .yml .toml .parquet .avro .db .sqlite .sqlite3 .xls .xlsx .pkl .pickle .h5 .dat")

func hardcodedPaths(in *Input) []Finding {
	var findings []Finding
	for _, site := range in.Sites {
		if site.Kind != detect.File || !site.Access.IsUse() {
			continue
		}
		verb := "reads"
		if site.Access == report.Write {
			verb = "writes"
		}
		switch name := site.Name; {
		case strings.HasPrefix(name, "/dev/"), strings.HasPrefix(name, "/proc/"), strings.HasPrefix(name, "/sys/"), strings.HasPrefix(name, "{}"):
		case strings.HasPrefix(name, "/"), len(name) > 2 && name[1] == ':' && (name[2] == '\\' || name[2] == '/'):
			findings = append(findings, covering([]detect.Site{site}, fmt.Sprintf("%s the absolute path %s", verb, name)))
		case slices.Contains(dataExtensions, strings.ToLower(path.Ext(name))):
			findings = append(findings, covering([]detect.Site{site}, fmt.Sprintf("%s the data file %s by a literal name", verb, name)))
		}
	}
	return findings
}
