package command

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
)

// task is a named job of a task runner, or a package's script.
type task struct {
	name string
	line int
	// lines holds the commands that it runs. They may hold secrets, and are never shown.
	lines []string
}

// runner reads one sort of file, and says what starts its tasks.
type runner struct {
	read      func(text string) []task
	start     string
	ecosystem manifest.Ecosystem
}

// runnersOf returns the runners whose tasks a file holds.
func (f *finder) runnersOf(file string) []runner {
	switch strings.ToLower(path.Base(file)) {
	case "makefile", "gnumakefile":
		return []runner{{read: readRecipes, start: "make"}}
	case "justfile", ".justfile":
		return []runner{{read: readRecipes, start: "just"}}
	case "taskfile.yml", "taskfile.yaml":
		return []runner{{read: entriesOf("tasks"), start: "task"}}
	case "magefile.go":
		return []runner{{readMagefile, "mage", manifest.Go}}
	case "package.json":
		return []runner{{entriesOf("scripts"), f.nodeManager(manifest.Dir(file)) + " run", manifest.NPM}}
	case "deno.json":
		return []runner{{entriesOf("tasks"), "deno task", manifest.NPM}}
	case "composer.json":
		return []runner{{entriesOf("scripts"), "composer run", manifest.Composer}}
	case "pyproject.toml":
		return []runner{
			{tableOf("tool.poe.tasks"), "poe", manifest.PyPI},
			{tableOf("tool.pdm.scripts"), "pdm run", manifest.PyPI},
			{tableOf("tool.hatch.envs.default.scripts"), "hatch run", manifest.PyPI},
		}
	case "pipfile":
		return []runner{{tableOf("scripts"), "pipenv run", manifest.PyPI}}
	}
	return nil
}

// nodeManager returns the package manager whose lockfile is nearest above a folder.
func (f *finder) nodeManager(dir string) string {
	_, declared, _ := strings.Cut(f.sources.Text(path.Join(dir, "package.json")), `"packageManager"`)
	declared = strings.TrimLeft(declared, `:" `)
	for _, manager := range [][2]string{
		{"pnpm", "pnpm-lock.yaml"}, {"yarn", "yarn.lock"}, {"bun", "bun.lock"}, {"bun", "bun.lockb"},
		{"npm", "package-lock.json"},
	} {
		if strings.HasPrefix(declared, manager[0]+"@") || declared == "" && f.has(dir, manager[1]) {
			return manager[0]
		}
	}
	if dir == "" {
		return "npm"
	}
	return f.nodeManager(manifest.Dir(dir))
}

// addTasks adds the tasks of a file whose names say most plainly what they are for.
func (f *finder) addTasks(file string) {
	dir := manifest.Dir(file)
	// A Makefile beside no manifest builds packages or images, and not the product.
	if dir != "" && !slices.Contains(f.stack.Projects, dir) {
		return
	}
	for _, r := range f.runnersOf(file) {
		type named struct {
			task
			purpose  Purpose
			distance int
		}
		var all []named
		for _, t := range r.read(f.sources.Unmasked(file)) {
			if purpose, distance := t.purpose(); purpose != "" && isPlain(t.name) {
				all = append(all, named{t, purpose, distance})
			}
		}
		slices.SortStableFunc(all, func(a, b named) int { return a.distance - b.distance })
		taken := map[Purpose][]named{}
		for _, t := range all {
			before := taken[t.purpose]
			if len(before) == maxPerFile || before != nil && before[0].distance < t.distance {
				continue
			}
			taken[t.purpose] = append(taken[t.purpose], t)
			f.add(Command{
				Purpose: t.purpose, Command: r.start + " " + t.name, Evidence: f.sources.Words(file, t.line, t.name),
				dir: dir, ecosystem: cmp.Or(r.ecosystem, t.ecosystem()),
			})
		}
	}
}

// ecosystem returns NPM for a task that only runs a front end's scripts, and so leaves the back end's job open.
func (t task) ecosystem() manifest.Ecosystem {
	isOther := func(line string) bool {
		program, _, _ := strings.Cut(line, " ")
		return !slices.Contains([]string{"npm", "yarn", "pnpm", "bun", "npx"}, program)
	}
	if len(t.lines) == 0 || slices.ContainsFunc(t.lines, isOther) {
		return ""
	}
	return manifest.NPM
}
