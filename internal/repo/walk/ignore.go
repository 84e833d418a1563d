package walk

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxIgnoreSize bounds an ignore file, each line of which is tried on every file below it.
const maxIgnoreSize = 1 << 20

// rule is one line of an ignore file. It is asked only about a path's last part: the walk has judged the folders above.
type rule struct {
	// folder is where the ignore file lies, with its slash.
	folder, glob                 string
	negated, anchored, onFolders bool
	// above is, for an ignore file outside the root, the path from its folder to the root, with a slash.
	above string
	// tail is the plain text that ends the glob, which rules out most names without matching.
	tail string
}

type rules []rule

func newRule(folder, line string) rule {
	r := rule{folder: folder}
	line, r.negated = strings.CutPrefix(line, "!")
	line, r.onFolders = strings.CutSuffix(line, "/")
	r.anchored = strings.Contains(line, "/")
	r.glob = strings.TrimPrefix(line, "/")
	if strings.HasSuffix(r.glob, "/**") {
		r.glob += "/*"
	}
	r.tail = strings.TrimPrefix(r.glob[strings.LastIndexAny(r.glob, `*?]}\`)+1:], "/")
	return r
}

func parseGlobs(globs []string) (rules, error) {
	var parsed rules
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("exclude: %q is not a valid glob", glob)
		}
		if rest, ok := strings.CutPrefix(glob, "./"); ok {
			glob = "/" + rest
		}
		parsed = append(parsed, newRule("", glob))
	}
	return parsed, nil
}

// with returns the rules that hold in a folder: these, then those of its own ignore files.
func (rs rules) with(tree fs.FS, folder string, kids []fs.DirEntry) rules {
	for _, kid := range kids {
		if kid.Name() != ".gitignore" && kid.Name() != ".ignore" || !kid.Type().IsRegular() {
			continue
		}
		if info, err := kid.Info(); err != nil || info.Size() > maxIgnoreSize {
			continue
		}
		// Git too goes on without an ignore file that it cannot read.
		data, _ := fs.ReadFile(tree, path.Join(folder, kid.Name()))
		rs = append(slices.Clip(rs), parseIgnore(strings.TrimPrefix(folder+"/", "./"), string(data))...)
	}
	return rs
}

func parseIgnore(folder, text string) rules {
	var parsed rules
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		line = strings.TrimRight(line, "\r\n")
		if !strings.HasSuffix(line, `\ `) {
			line = strings.TrimRight(line, " ")
		}
		if line != "" && line[0] != '#' {
			// Git has no {a,b}.
			parsed = append(parsed, newRule(folder, strings.ReplaceAll(strings.ReplaceAll(line, "{", `\{`), "}", `\}`)))
		}
	}
	return parsed
}

// match tells whether the last rule that names a path leaves it out.
func (rs rules) match(name string, isFolder bool) bool {
	base := path.Base(name)
	for i := len(rs) - 1; i >= 0; i-- {
		r := &rs[i]
		if r.onFolders && !isFolder {
			continue
		}
		subject := base
		if r.anchored {
			subject = r.above + name[len(r.folder):]
		}
		if strings.HasSuffix(subject, r.tail) && doublestar.MatchUnvalidated(r.glob, subject) {
			return !r.negated
		}
	}
	return false
}

// sparing drops the rules that would leave out everything in a folder, such as "build/*".
func (rs rules) sparing(folder string) rules {
	anyName := path.Join(folder, "\x00")
	return slices.DeleteFunc(slices.Clone(rs), func(r rule) bool { return rules{r}.match(anyName, false) })
}
