package engine

import (
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var tokenPattern = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'|\w+|\s+|.`)

// damage makes a few edits of whole tokens, which keep far more of a file readable than edits of bytes do.
// Now and then it leaves a file hollow.
func damage(text string, random *rand.Rand) string {
	if hollow := []string{"\n", "# none\n", "{}\n", "[]\n", "x\n"}; random.IntN(12) == 0 {
		return hollow[random.IntN(len(hollow))]
	}
	tokens := tokenPattern.FindAllString(text, -1)
	for edits := 1 + random.IntN(6); edits > 0 && len(tokens) > 1; edits-- {
		at, other := random.IntN(len(tokens)), random.IntN(len(tokens))
		switch random.IntN(5) {
		case 0:
			tokens = slices.Delete(tokens, at, min(at+1+random.IntN(6), len(tokens)))
		case 1:
			tokens = slices.Insert(tokens, at, slices.Clone(tokens[other:min(other+8, len(tokens))])...)
		case 2:
			tokens[at] = []string{`""`, `"."`, `"/"`, `"{"`, "()", "[]", "{}", "x", "0", "é"}[random.IntN(10)]
		default:
			// Words and texts change places with their like.
			for range 50 {
				if other = random.IntN(len(tokens)); (tokens[other][0] == '"') == (tokens[at][0] == '"') && len(tokens[other]) > 2 {
					break
				}
			}
			tokens[at] = tokens[other]
		}
	}
	return strings.Join(tokens, "")
}

// FuzzScan damages the cases, so that the detectors, the replay and the rules meet code that is nearly right.
func FuzzScan(f *testing.F) {
	cases, err := filepath.Glob("../../testdata/cases/*/*.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for seed := range uint64(200) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		archive, err := txtar.ParseFile(cases[random.IntN(len(cases))])
		if err != nil {
			t.Fatal(err)
		}
		archive.Files = slices.DeleteFunc(archive.Files, func(file txtar.File) bool { return !fs.ValidPath(file.Name) })
		for i, file := range archive.Files {
			if random.IntN(3) > 0 {
				archive.Files[i].Data = []byte(damage(string(file.Data), random))
			}
		}
		for _, skipped := range scanArchive(t, archive).Report.Skipped {
			if strings.Contains(skipped.Reason, "internal error") {
				t.Errorf("%s: %s\n%s", skipped.File, skipped.Reason, txtar.Format(archive))
			}
		}
	})
}
