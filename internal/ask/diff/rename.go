package diff

import (
	"cmp"
	"crypto/sha256"
	"io/fs"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// A line that more than tooCommon removed files have is a brace or an import, and tells nothing about any of them.
const tooCommon = 20

// renames pairs the files that only before has with those that only now has, where half their lines are the same.
// Git cannot be asked: it does not see an untracked file as renamed.
func renames(before, now map[string]*fact.File) map[string]string {
	holders, sizes := map[string][]string{}, map[string]int{}
	for path, file := range before {
		if now[path] == nil {
			for line := range distinctLines(file) {
				holders[line] = append(holders[line], path)
				sizes[path]++
			}
		}
	}
	type pair struct {
		from, to string
		likeness float64
	}
	var pairs []pair
	for path, file := range now {
		if before[path] != nil || len(holders) == 0 {
			continue
		}
		shared, common, lines := map[string]int{}, 0, distinctLines(file)
		for line := range lines {
			if len(holders[line]) > tooCommon {
				common++
				continue
			}
			for _, from := range holders[line] {
				shared[from]++
			}
		}
		for from, count := range shared {
			if likeness := float64(count+common) / float64(max(sizes[from], len(lines))); likeness >= 0.5 {
				pairs = append(pairs, pair{from, path, likeness})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
	renamed, taken := map[string]string{}, map[string]bool{}
	for _, p := range pairs {
		if renamed[p.from] == "" && !taken[p.to] {
			renamed[p.from], taken[p.to] = p.to, true
		}
	}
	return renamed
}

func distinctLines(file *fact.File) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(file.Source) {
		lines[strings.TrimSpace(line)] = true
	}
	delete(lines, "")
	return lines
}

// maxMoved bounds the files whose bytes are compared to find a move.
const maxMoved = 1 << 20

// addMoves pairs the removed files that give no facts, such as a CSV file, with added ones that have the same bytes.
func (c *change) addMoves() {
	removed := contents(c.base.Scan, c.head.Scan, c.baseFiles)
	if len(removed) == 0 {
		return
	}
	for sum, to := range contents(c.head.Scan, c.base.Scan, c.headFiles) {
		if from := removed[sum]; len(from) == 1 && len(to) == 1 {
			c.renamed[from[0]] = to[0]
		}
	}
}

// contents returns, by their digests, the files without facts that one scan lists and the other does not.
func contents(scan, other *detect.Scan, read map[string]*fact.File) map[[sha256.Size]byte][]string {
	paths := map[[sha256.Size]byte][]string{}
	for _, path := range scan.Paths {
		if _, inBoth := slices.BinarySearch(other.Paths, path); inBoth || read[path] != nil {
			continue
		}
		if info, err := fs.Stat(scan.Tree, path); err != nil || info.Size() > maxMoved {
			continue
		}
		if data, err := fs.ReadFile(scan.Tree, path); err == nil {
			sum := sha256.Sum256(data)
			paths[sum] = append(paths[sum], path)
		}
	}
	return paths
}
