package file

import (
	"cmp"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/command"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// pathKeys are the keys that take a path in the settings of images, workflows and packages.
const pathKeys = `context dockerfile dockerfilepath containerfile build envfile file config configuration values
	workingdirectory uses include local template main bin readme resources bases patchesstrategicmerge volumes
	cachedependencypath source`

// steersTools tells the files whose paths a build or a deployment follows.
func steersTools(file *fact.File) bool {
	name := strings.ToLower(path.Base(file.Path))
	return file.Root().Kid(fact.Body).Entry("services").Kind() == fact.Map ||
		lex.ContainsAny("/"+file.Path, "/.github/workflows/", "/.github/actions/", "/.circleci/", "/.gitlab") ||
		lex.ContainsAny(name, "compose", "goreleaser", "devcontainer", "pipelines") ||
		lex.StartsWith(name, "package.json", "pyproject.", "kustomization.", "taskfile.") ||
		lex.StartsWith(name, "fly.", "render.", "skaffold.")
}

func (r *reader) settings(file *fact.File) {
	if !steersTools(file) {
		return
	}
	folders := foldersOf(file, nil)
	for pair := range file.Root().Below(fact.Pair) {
		key := strings.ToLower(lex.Without(pair.Kid(fact.Key).Name(), "-_"))
		value := pair.Kid(fact.Value)
		switch {
		case key == "dockerfile" || key == "file" && pair.Parent().Entry("context").OK():
			r.image(value, folders)
		case lex.StartsWith(key, "out", "dest", "report"):
		case lex.Among(key, pathKeys), lex.EndsWith(key, "file", "filepath") && !lex.EndsWith(key, "profile"),
			key == "files" && lex.StartsWith(pair.Enclosing(fact.Pair).Kid(fact.Key).Name(), "autoload"):
			r.paths(key, value, folders)
		}
	}
}

// image reads the name of a Dockerfile, which compose takes from the context, and a workflow from the root.
func (r *reader) image(value fact.Node, folders []string) {
	name, _ := value.Constant()
	given, _ := value.Parent().Parent().Entry("context").Constant()
	context := path.Join(folders[0], cmp.Or(given, "."))
	if value.Parent().Kid(fact.Key).Name() != "file" {
		folders = append([]string{context}, folders...)
	}
	r.builds = append(r.builds, build{path.Join(folders[0], name), context})
	if !strings.Contains(given, "://") {
		r.mention(command.Word{Text: command.WithHoles(name), At: value.At()}, required, folders)
	}
}

func (r *reader) paths(key string, value fact.Node, folders []string) {
	for item := range value.Kids(fact.Item) {
		switch {
		case item.Kind() == fact.Map && item.Entry("required").Name() != "false":
			r.paths(key, cmp.Or(item.Entry("source"), item.Entry("path")), folders)
		case value.Kind() == fact.List:
			r.paths(key, item, folders)
		case key == "bin":
			r.paths(key, item.Kid(fact.Value), folders)
		}
	}
	text, isText := value.Constant()
	word := command.Word{Text: command.WithHoles(text), At: value.At()}
	if key == "volumes" {
		word.Text, _, _ = strings.Cut(word.Text, ":")
	}
	switch {
	case !isText || path.IsAbs(text):
	case strings.Contains(word.Text, "/") || lex.Among(key, "context build workingdirectory resources bases"):
		r.mention(word, ifFound, folders)
	case key != "volumes":
		r.mention(word, ifFile, folders)
	}
}
