package file

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/command"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func (r *reader) dockerfile(file *fact.File) {
	folders := around(file.Path)
	for call := range file.Root().Kids(fact.Body) {
		if !lex.Among(call.CallName(), "COPY ADD WORKDIR") {
			continue
		}
		words := command.WordsOf(call.Arg(0))
		if call.CallName() == "WORKDIR" && len(words) == 1 && path.IsAbs(words[0].Text) && words[0].Text != "/" {
			r.imageRoots = append(r.imageRoots, path.Clean(words[0].Text))
		}
		isFromContext := len(command.Option(words, "--from")) == 0 && !call.MentionsPart("<<")
		for i, word := range words {
			switch {
			case strings.HasPrefix(word.Text, "-"):
			case i == len(words)-1 || !isFromContext:
				r.mention(word, excused, nil)
			default:
				word.Text = strings.TrimPrefix(word.Text, "/")
				r.mention(word, required, folders)
			}
		}
	}
}

// isCopied tells the source of a COPY, which nothing that happens inside the image can stand in for.
func isCopied(at fact.Place) bool { return at.File.Language == fact.Dockerfile }

// mount reads the source of a bind mount, unless it is from another stage.
func (r *reader) mount(option command.Word, folders []string) {
	for _, source := range command.Option(option.Split(","), "source src") {
		if !strings.Contains(option.Text, "from=") {
			r.mention(source, ifFound, folders)
		}
	}
}

// outOfImage takes an image's working folder for an unknown start.
func (r *reader) outOfImage(name string) string {
	for _, root := range r.imageRoots {
		if rest, isBelow := strings.CutPrefix(name, root+"/"); isBelow {
			return resource.Hole + "/" + rest
		}
	}
	return name
}

func mayRunInImage(file *fact.File) bool {
	return file.Language != fact.Makefile && !strings.Contains(file.Path, ".github/workflows/")
}
