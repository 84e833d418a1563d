package verify

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/shadowscan/shadowscan/internal/scout/cite"
)

const (
	// minEvidence is the length below which a quote stands in almost any document.
	minEvidence = 8
	maxFileSize = 64 << 20
	mask        = "****"
)

type checker struct {
	Input
	result Result
	// documents holds the texts of each ref in context.json; nil without that file.
	documents map[string][]string
	files     map[string]fileLines
	commits   map[string]commitText
}

// fileLines holds a file's lines with their spacing evened out, or why it cannot be read.
type fileLines struct {
	lines []string
	fault string
}

type commitText struct{ text, fault string }

// fault returns why a source does not hold, or "", and for a stale one the line where its quote now stands.
func (c *checker) fault(ctx context.Context, s Source) (reason string, nowAt int) {
	switch {
	case s.Label != cite.Repo && s.Label != "evidence":
		return "a source needs exactly one label: repo, evidence or inference", 0
	case strings.Trim(even(s.Quote), "* ") == "":
		return "it has no quote", 0
	case s.Label == "evidence":
		return c.evidenceFault(s), 0
	case s.Commit != "":
		return c.commitFault(ctx, s), 0
	}
	return c.lineFault(s)
}

func (c *checker) evidenceFault(s Source) string {
	quote := even(s.Quote)
	texts, known := c.documents[s.Ref]
	switch {
	case c.documents == nil:
		return "there is no context.json beside the file"
	case !known || s.Ref == "":
		return "context.json has no such ref"
	case utf8.RuneCountInString(quote) < minEvidence:
		return fmt.Sprintf("the quote is shorter than %d characters", minEvidence)
	}
	for _, text := range texts {
		if strings.Contains(text, quote) {
			return ""
		}
	}
	return "the quote is not in that document"
}

func (c *checker) commitFault(ctx context.Context, s Source) string {
	commit, known := c.commits[s.Commit]
	if !known {
		commit = c.readCommit(ctx, s.Commit)
		c.commits[s.Commit] = commit
	}
	if commit.fault == "" && !strings.Contains(commit.text, even(s.Quote)) {
		return "the quote is in neither the commit's message nor its diff"
	}
	return commit.fault
}

func (c *checker) readCommit(ctx context.Context, hash string) commitText {
	if len(hash) < 4 || len(hash) > 64 || strings.Trim(strings.ToLower(hash), "0123456789abcdef") != "" {
		return commitText{fault: "a commit is named by its hash"}
	}
	if c.Commit == nil {
		return commitText{fault: "there is no git repository to look in"}
	}
	text, err := c.Commit(ctx, hash)
	if err != nil {
		return commitText{fault: err.Error()}
	}
	// A quote of several added or removed lines may come with their marks or without.
	bare := strings.NewReplacer("\n+", "\n", "\n-", "\n").Replace(text)
	return commitText{text: even(text) + "\n" + even(bare)}
}

func (c *checker) lineFault(s Source) (reason string, nowAt int) {
	name := path.Clean(strings.ReplaceAll(s.File, `\`, "/"))
	if _, err := fs.Stat(c.Tree, s.File); err == nil {
		name = s.File
	}
	file, known := c.files[name]
	if !known {
		file = c.readFile(name)
		c.files[name] = file
	}
	if file.fault != "" {
		return file.fault, 0
	}
	var quote []string
	for line := range strings.Lines(strings.TrimSpace(s.Quote)) {
		quote = append(quote, even(line))
	}
	if standsAt(file.lines, s.Line, quote) {
		return "", 0
	}
	cited := min(max(s.Line, 0), len(file.lines))
	for distance := range len(file.lines) + 1 {
		for _, line := range []int{cited + distance, cited - distance} {
			if standsAt(file.lines, line, quote) {
				return fmt.Sprintf("the quote is now on line %d", line), line
			}
		}
	}
	return "the quote is nowhere in the file", 0
}

func (c *checker) readFile(name string) fileLines {
	if name == "." {
		return fileLines{fault: "it names neither a file nor a commit"}
	}
	if !fs.ValidPath(name) {
		return fileLines{fault: "the path must be relative to the root, and stay inside it"}
	}
	data, err := ReadRegular(c.Tree, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fileLines{fault: "the file does not exist"}
	case err != nil:
		return fileLines{fault: "it is no readable file inside the root"}
	}
	lines := strings.Split(decode(data), "\n")
	for i, line := range lines {
		lines[i] = even(line)
	}
	return fileLines{lines: lines}
}

// ReadRegular refuses a pipe or device, whose reading might never end.
func ReadRegular(tree fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(tree, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s is not a regular file of at most %d MB", name, maxFileSize>>20)
	}
	return fs.ReadFile(tree, name)
}

func standsAt(lines []string, line int, quote []string) bool {
	if line < 1 || line > len(lines)-len(quote)+1 {
		return false
	}
	for i, part := range quote {
		if text := lines[line-1+i]; !strings.Contains(text, part) && !holdsMasked(text, part) {
			return false
		}
	}
	return true
}

// holdsMasked matches a quote from a scan, in which a mask stands for one word that is a secret.
func holdsMasked(text, quote string) bool {
	first, rest, masked := strings.Cut(quote, mask)
	if !masked || len(quote)-strings.Count(quote, "*") < minEvidence {
		return false
	}
	_, text, found := strings.Cut(text, first)
	for part := range strings.SplitSeq(rest, mask) {
		secret, after, follows := strings.Cut(text, strings.TrimLeft(part, "*"))
		found, text = found && follows && !strings.Contains(secret, " "), after
	}
	return found
}

// even makes each run of white space one space, so that indentation and wrapping do not count.
func even(text string) string { return strings.Join(strings.Fields(text), " ") }
