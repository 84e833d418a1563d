package rule

import (
	"fmt"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/request"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

var untrackedService = rule{
	Rule: report.Rule{
		ID: "untracked-service", Risk: report.High,
		Summary: "A call to an outside host that no settings name",
		Explanation: "The code calls a hard-coded outside host that no env, settings or deployment file names, so " +
			"whoever runs it cannot know that it depends on that host, nor point it elsewhere. There is one finding " +
			"a host, at its first call. Exempt are links, names reserved for examples and tests, the default of a " +
			"setting, and hosts in build files and documentation.",
		Example:     `requests.get("https://api.tides.example/v2/heights")`,
		Fix:         "Read the base URL from a setting, or list the host under `services` in .shadowscan.yaml.",
		Descriptive: true,
	},
	check: untrackedServices,
}

func isUntracked(in *Input, r request.Request) bool {
	if !r.Outside || r.Configured || request.IsReserved(r.Host) || isBuildOrDocumentation(r.At.File) {
		return false
	}
	return !in.Settings.NamesHost(r.Host) && !in.Scan.Settings.KnowsService(r.Host)
}

// buildFiles are the names, in lower case and without their last extension, of the files that build a project.
const buildFiles = `build.gradle settings.gradle build setup noxfile fabfile magefile rakefile gulpfile gruntfile
	gradlew mvnw mavenwrapperdownloader`

// isBuildOrDocumentation tells the files whose requests the running application does not make.
func isBuildOrDocumentation(file *fact.File) bool {
	folder, name := path.Split("/" + strings.ToLower(file.Path))
	stem := strings.TrimSuffix(name, path.Ext(name))
	isAtTop := !lex.ContainsAny(folder, "/src/", "/app/", "/lib/", "/internal/", "/pkg/")
	isBundler := lex.StartsWith(name, "vite.config.", "webpack.config.", "rollup.config.", "esbuild.config.")
	return isBundler || isAtTop && (lex.Among(stem, buildFiles) || lex.ContainsAny(folder, toolFolders...))
}

var toolFolders = []string{"/docs/", "/doc/", "/.github/", "/.circleci/", "/.devcontainer/", "/buildsrc/"}

func untrackedServices(in *Input) []Finding {
	var findings []Finding
	first := map[string]int{}
	for _, r := range in.Requests.Requests {
		if !isUntracked(in, r) || !resource.IsLive(r.At) {
			continue
		}
		if i, seen := first[r.Host]; seen {
			if r.At != findings[i].At {
				findings[i].Related = append(findings[i].Related, Note{r.At, "another call to " + r.Host})
			}
			continue
		}
		first[r.Host] = len(findings)
		findings = append(findings, Finding{
			At: r.At, Resources: r.Resources(),
			Message: fmt.Sprintf("calls %s, which no env, settings or deployment file names", r.Host),
		})
	}
	return findings
}
