package rename

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/quote"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/text/plain"
)

// Patch writes a plan for `git apply`. The prefix is the root's path within its repository.
func (p *Plan) Patch(tree fs.FS, prefix string) (string, error) {
	edits := map[string][]Edit{}
	for moved := range p.Moves {
		edits[moved] = nil
	}
	for _, edit := range p.Edits {
		edits[edit.File.Path] = append(edits[edit.File.Path], edit)
	}
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		file := gitdiff.File{OldName: path.Join(prefix, name), NewName: path.Join(prefix, name)}
		if to, moves := p.Moves[name]; moves {
			file.NewName, file.IsRename = path.Join(prefix, to), true
		}
		if edits[name] != nil {
			remarks, err := fill(&file, tree, edits[name])
			if err != nil {
				return "", fmt.Errorf("%s: %w", name, err)
			}
			out.WriteString(remarks)
		}
		out.WriteString(file.String())
	}
	return out.String(), nil
}

// fill gives a file's patch its hunks. A hunk shows whole lines, and a line may hold a secret. So where a quote would
// leave something out, the patch is a binary one, which holds only the new text, and remarks say what it does.
func fill(patch *gitdiff.File, tree fs.FS, edits []Edit) (remarks string, err error) {
	data, err := fs.ReadFile(tree, edits[0].File.Path)
	if err != nil {
		return "", err
	}
	raw, err := inBytes(data, edits)
	if err != nil {
		return "", err
	}
	// Git wants at least one line on each side of a change.
	for _, context := range []int{udiff.DefaultContextLines, 1} {
		if hasPlainLines(data) && !hidesValues(edits, context) {
			patch.TextFragments, err = hunks(string(data), raw, context)
			return "", err
		}
	}
	for _, edit := range edits {
		at := fact.Place{File: edit.File, Offset: edit.Start}
		line, _ := quote.Line(at)
		remark := fmt.Sprintf("# %s:%d gets %s in: %s", patch.OldName, at.Line(), edit.Text, line)
		remarks += plain.Line(remark) + "\n"
	}
	return remarks, fillBinary(patch, data, raw)
}

// hasPlainLines tells whether git finds the same lines in a file as a scan does.
func hasPlainLines(data []byte) bool {
	return !bytes.ContainsAny(data, "\x00\x1b") &&
		(bytes.Contains(data, []byte("\n")) || !bytes.Contains(data, []byte("\r")))
}

// hidesValues tells whether a quote leaves anything out of the lines around some edits of one file.
func hidesValues(edits []Edit, context int) bool {
	file := edits[0].File
	for _, edit := range edits {
		// Hunks that are near each other are joined, with the lines between them.
		for line := file.Line(edit.Start) - context; line <= file.Line(edit.Start)+context; line++ {
			span := file.LineSpan(line)
			if span.Start == span.End {
				continue
			}
			quoted, _ := quote.Line(fact.Place{File: file, Offset: span.Start})
			holdsSecret := func(secret fact.Secret) bool { return secret.Start < span.End && span.Start < secret.End }
			if quoted != strings.TrimSpace(textOf(file, span)) || slices.ContainsFunc(file.Secrets, holdsSecret) {
				return true
			}
		}
	}
	return false
}

// inBytes moves edits from a file's text to its bytes, whatever their encoding: the old text is counted in both.
func inBytes(data []byte, edits []Edit) (raw []udiff.Edit, err error) {
	text, _ := source.Decode(data)
	for _, edit := range edits {
		old := textOf(edit.File, edit.Span)
		encoded, end := source.EncodeLike(data, old), 0
		if edit.End > len(text) || text[edit.Start:edit.End] != old {
			return nil, errChanged
		}
		for range strings.Count(text[:edit.Start], old) + 1 {
			found := bytes.Index(data[end:], encoded)
			if found < 0 {
				return nil, errChanged
			}
			end += found + len(encoded)
		}
		raw = append(
			raw,
			udiff.Edit{Start: end - len(encoded), End: end, New: string(source.EncodeLike(data, edit.Text))},
		)
	}
	return raw, nil
}

var errChanged = errors.New("changed while it was read; run the command again")

var lineOps = map[udiff.OpKind]gitdiff.LineOp{
	udiff.Equal: gitdiff.OpContext, udiff.Delete: gitdiff.OpDelete, udiff.Insert: gitdiff.OpAdd,
}

func hunks(content string, edits []udiff.Edit, context int) (fragments []*gitdiff.TextFragment, err error) {
	unified, err := udiff.ToUnifiedDiff("", "", content, edits, context)
	for _, hunk := range unified.Hunks {
		fragment := &gitdiff.TextFragment{OldPosition: int64(hunk.FromLine), NewPosition: int64(hunk.ToLine)}
		for _, line := range hunk.Lines {
			fragment.Lines = append(fragment.Lines, gitdiff.Line{Op: lineOps[line.Kind], Line: line.Content})
			if line.Kind != udiff.Insert {
				fragment.OldLines++
			}
			if line.Kind != udiff.Delete {
				fragment.NewLines++
			}
		}
		fragments = append(fragments, fragment)
	}
	return fragments, err
}
