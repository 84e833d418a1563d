package file

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/command"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

const (
	// The operands of a copingProgram need not exist, and those of a textProgram are no paths that it opens.
	copingPrograms = "rm rimraf del-cli test [ [[ touch mkdir tee ls stat curl wget"
	textPrograms   = "echo printf git gh find export case for apt-get apk"
	// A copyingProgram writes its last operand, and an interpreter runs its first.
	copyingPrograms = "cp mv ln install rsync scp"
	interpreters    = "sh bash zsh python python3 node ruby php perl tsx ts-node"
)

// foldersOf returns the folders that a file's paths may start from.
func foldersOf(file *fact.File, changedTo []string) (folders []string) {
	bases := around(file.Path)
	switch name := strings.ToLower(path.Base(file.Path)); {
	case lex.Among(name, "package.json composer.json makefile justfile"):
		bases = bases[:1]
	case strings.Contains("/"+file.Path, "/.github/workflows/"):
		bases = bases[2:]
	}
	for _, folder := range changedTo {
		for _, base := range bases {
			folders = append(folders, path.Join(base, strings.TrimPrefix(folder, resource.Hole+"/")))
		}
	}
	return append(folders, bases...)
}

func (r *reader) command(c command.Command) {
	program := c.Program()
	folders := foldersOf(c.Words[0].At.File, c.Folders)
	isUnknown := func(folder string) bool { return path.IsAbs(folder) || path.Base(folder) == resource.Hole }
	isAway := slices.ContainsFunc(c.Folders, isUnknown)
	before := ""
	for i, word := range c.Words {
		if strings.HasPrefix(word.Text, "--mount=") {
			r.mount(word, folders)
			continue
		}
		if option, value, isJoined := strings.Cut(word.Text, "="); isJoined {
			before, word = option, command.Word{Text: value, At: word.At.Plus(len(option) + 1)}
		}
		// A mount names its source first, and Go takes a folder with all below it.
		word.Text, _, _ = strings.Cut(strings.TrimSuffix(word.Text, "/..."), ":/")
		isBare := !strings.Contains(path.Clean(word.Text), "/")
		mayBeCopy := (isBare || path.IsAbs(word.Text)) && mayRunInImage(word.At.File)
		word.Text = r.outOfImage(word.Text)
		earlier := len(r.mentions)
		isCopy := i == len(c.Words)-1 && lex.Among(program, copyingPrograms)
		isRun := i == 0 || i == 1 && lex.Among(program, interpreters)
		switch tail := strings.TrimPrefix(word.Text, resource.Hole+"/"); {
		case isCopy, isOutput(before), i > 0 && lex.Among(program, copingPrograms):
			r.mention(word, excused, folders)
		case i > 0 && lex.Among(program, textPrograms), lex.ContainsAny(strings.ToLower(before), "exclude", "ignore"):
		case path.IsAbs(word.Text) && word.At.File.Language.Traits().Commands:
			// A script's absolute paths are those of some machine.
		case !strings.Contains(tail, "/"):
			if i > 0 && looksLikeFile(tail) && !isAway && (tail == word.Text || isRun || isScript(tail)) {
				r.mention(word, ifFile, folders)
			} else if i == 0 && tail != word.Text || i == 1 && program == "cd" && len(c.Folders) == 0 {
				r.mention(word, ifFound, folders)
			}
		case isRun && isScript(tail) && tail == word.Text && !isAway && runsInCheckout(word.At.File):
			r.mention(word, required, folders)
		default:
			r.mention(word, ifFound, folders)
		}
		if before = word.Text; len(r.mentions) > earlier {
			r.mentions[earlier].mayBeCopy = mayBeCopy
		}
	}
}

func isOutput(option string) bool {
	return option == ">" || option == "-o" || strings.HasPrefix(option, "-") &&
		lex.StartsWith(strings.ToLower(strings.TrimLeft(option, "-")), "out", "dest", "report", "target")
}

// looksLikeFile tells rates.csv and Dockerfile from a subcommand.
func looksLikeFile(name string) bool {
	return strings.Contains(name, ".") || name != strings.ToLower(name)
}

func isScript(name string) bool { return fact.ByEnding(path.Ext(name)).IsCode() }

// runsInCheckout tells the files whose commands see the repository as it is, and no image or server.
func runsInCheckout(file *fact.File) bool {
	if strings.Contains(file.Path, ".github/workflows/") {
		// A second checkout lies in a folder of its own, or is of another repository.
		return !file.Root().Mentions("repository")
	}
	return file.Language == fact.Makefile || path.Base(file.Path) == "package.json"
}

func (r *reader) makefile(file *fact.File) {
	folders := foldersOf(file, nil)
	for call := range file.Root().Kids(fact.Body) {
		paths := call.Arg(0)
		switch call.CallName() {
		case "RUN":
			continue
		case "RULE":
			for _, target := range command.WordsOf(paths) {
				r.mention(target, excused, folders)
			}
			paths = call.Arg(1)
		}
		for _, word := range command.WordsOf(paths) {
			if call.CallName() != "SET" || isScript(word.Text) {
				r.mention(word, ifFile, folders)
			}
		}
	}
}
