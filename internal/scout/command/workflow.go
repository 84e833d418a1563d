package command

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/shadowscan/shadowscan/internal/parse/quote"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// addWorkflow adds the tests and linters that a CI workflow runs.
func (f *finder) addWorkflow(file string) {
	switch dir := manifest.Dir(file); {
	case !lex.EndsWith(file, ".yml", ".yaml"):
	case dir == ".github/workflows" || dir == ".forgejo/workflows" || dir == ".gitea/workflows":
		root := decode(f.sources.Unmasked(file))
		for _, job := range pairs(at(root, "jobs")) {
			const key = "working-directory"
			shared := cmp.Or(at(job, "defaults", "run", key).Value, at(root, "defaults", "run", key).Value)
			for _, step := range at(job, "steps").Content {
				f.addScript(file, cmp.Or(at(step, key).Value, shared), at(step, "run"))
			}
		}
	case file == ".gitlab-ci.yml":
		for _, job := range pairs(decode(f.sources.Unmasked(file))) {
			if !changesFolder(at(job, "before_script")) {
				f.addScript(file, "", at(job, "script"))
			}
		}
	case strings.HasPrefix(file, ".woodpecker") || file == ".drone.yml":
		// The steps are a list, or a mapping by name.
		for _, step := range at(decode(f.sources.Unmasked(file)), "steps").Content {
			f.addScript(file, "", at(step, "commands"))
		}
	}
}

func changesFolder(script *yaml.Node) bool {
	return slices.ContainsFunc(commandsOf(script), func(line string) bool {
		return lex.ContainsAny(" "+line, " cd ", " pushd ")
	})
}

// addScript adds the lines of a script that would do the same on a developer's machine.
func (f *finder) addScript(file, dir string, script *yaml.Node) {
	dir = strings.TrimSuffix(path.Clean(dir)+"/", "./")
	dir = strings.TrimSuffix(dir, "/")
	if changesFolder(script) || dir != "" && !slices.Contains(f.stack.Projects, dir) {
		return
	}
	for _, line := range commandsOf(script) {
		line = strings.TrimSpace(line)
		purpose, ecosystem := purposeOfLine(line)
		isWhole := !strings.ContainsAny(line, "$\\`|&;<>=") && quote.Text(line) == line && !namesPath(line)
		if (purpose == Test || purpose == Lint) && isWhole {
			evidence := f.sources.Search(file, script.Line, line)
			f.fill(Command{Purpose: purpose, Command: line, Evidence: evidence, dir: dir, ecosystem: ecosystem})
		}
	}
}

// namesPath tells whether a command is given a path, and so checks only a part of the project.
func namesPath(line string) bool {
	_, arguments, _ := strings.Cut(line, " ")
	return strings.Contains(strings.ReplaceAll(arguments, "./...", ""), "/")
}
