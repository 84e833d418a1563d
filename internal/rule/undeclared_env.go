package rule

import (
	"fmt"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

var undeclaredEnv = rule{
	Rule: report.Rule{
		ID: "undeclared-env", Risk: report.Medium,
		Summary: "Code needs an env variable that the env template does not list.",
		Explanation: "Whoever sets the project up from its template (.env.example or the like) gets a program that " +
			"fails or misbehaves. The rule counts reads without a fallback, of variables that no template and no " +
			"deployment file has; a commented-out entry counts as listed. It is silent for a project without a " +
			"template, and for the variables of the operating system, the runtime and CI.",
		Example: `key = os.environ["BILLING_KEY"]  # .env.example has no BILLING_KEY`,
		Fix:     "Add the variable to the env template, or give the read a fallback.",
	},
	check: func(in *Input) []Finding {
		var findings []Finding
		for _, reads := range grouped(in.Sites, func(s resource.Site) (string, bool) {
			return s.Name, s.Kind == resource.Env && in.Settings.IsRead(s) && !s.Fallback &&
				!in.Settings.Provides(s.Name) &&
				!setting.IsAmbient(s.Name) && templateFor(in, s.At.File) != "" && s.IsLive()
		}) {
			name, template := reads[0].Name, templateFor(in, reads[0].At.File)
			f := covering(reads, fmt.Sprintf("%s is read without a fallback, and %s does not list it", name, template))
			f.Fix = fmt.Sprintf("Add %s to %s, or give the read a fallback.", name, template)
			findings = append(findings, f)
		}
		return findings
	},
}

// templateFor returns the path of the nearest env template whose project holds a file, or "".
func templateFor(in *Input, file *fact.File) string {
	// CI's scripts and the build's get their variables from CI, not from the application's template.
	if strings.Contains("/"+path.Dir(file.Path), "/.") && path.Dir(file.Path) != "." ||
		strings.Contains(file.Path, ".gradle") {
		return ""
	}
	nearest, best := "", -1
	for _, template := range in.Settings.Templates {
		project := in.Scan.Projects.Of(template.Path).Dir
		if project != "" && !strings.HasPrefix(file.Path, project+"/") {
			continue
		}
		rank := len(project)
		if folder := path.Dir(template.Path); folder == "." || strings.HasPrefix(file.Path, folder+"/") {
			rank = len(folder) + 1
		}
		if rank > best {
			nearest, best = template.Path, rank
		}
	}
	return nearest
}
