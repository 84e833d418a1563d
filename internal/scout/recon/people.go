package recon

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/internal/scout/cite"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Owner is one rule of a CODEOWNERS file. For a file that several match, the last one counts.
type Owner struct {
	Pattern  string          `json:"pattern"`
	Owners   []string        `json:"owners"`
	Evidence []cite.Evidence `json:"evidence"`
}

// ownerFiles holds the places of a CODEOWNERS file, in the order in which the code hosts look for it.
var ownerFiles = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS",
	".gitea/CODEOWNERS"}

func (v surveyor) owners() []Owner {
	owners := []Owner{}
	i := slices.IndexFunc(ownerFiles, func(file string) bool { return slices.Contains(v.Paths, file) })
	if i < 0 {
		return owners
	}
	// In GitLab, a section's heading may name the owners of the rules below it that name none.
	var ofSection []string
	for number, line := range strings.Split(v.Sources.Text(ownerFiles[i]), "\n") {
		line, _, _ = strings.Cut(" "+line, " #")
		words := strings.Fields(strings.ReplaceAll(line, `\ `, "\x00"))
		if len(words) == 0 {
			continue
		}
		names := survey.Where(words[1:], func(word string) bool { return strings.Contains(word, "@") })
		if lex.StartsWith(words[0], "[", "^[") {
			ofSection = names
			continue
		}
		if names == nil {
			names = append([]string{}, ofSection...)
		}
		written := strings.ReplaceAll(words[0], "\x00", `\ `)
		evidence := v.Sources.Words(ownerFiles[i], number+1, append([]string{written}, survey.First(names, 1)...)...)
		if len(evidence) > 0 {
			owners = append(owners, Owner{strings.ReplaceAll(words[0], "\x00", " "), names, evidence})
		}
	}
	return owners
}

// History is what git says of the latest commits, merges apart.
type History struct {
	Commits int `json:"commits"`
	// Authors leaves out bots, and MostChanged holds only source files that are still there.
	Authors     []Author `json:"authors"`
	MostChanged []Churn  `json:"most_changed"`
}

// Author is someone who made some of the commits.
type Author struct {
	Name    string `json:"name"`
	Commits int    `json:"commits"`
}

// Churn counts the commits that changed a file.
type Churn struct {
	File    string `json:"file"`
	Commits int    `json:"commits"`
}

const (
	// RecentCommits is how far back the history goes: enough to count by, and still of today's code and team.
	RecentCommits = 500
	maxAuthors    = 5
	maxChurn      = 10
)

// history returns nil where there are too few commits to say anything.
func (v surveyor) history(changes []git.Change) *History {
	if len(changes) < 2 {
		return nil
	}
	h := &History{Commits: len(changes), Authors: []Author{}, MostChanged: []Churn{}}
	var authors, files []string
	for _, change := range changes {
		if name := strings.ToLower(change.Author); !lex.EndsWith(name, "[bot]", " bot", "-bot", "weblate", "renovate") {
			authors = append(authors, change.Author)
		}
		files = append(files, survey.Where(change.Files, func(file string) bool {
			_, isCode := slices.BinarySearch(v.code, file)
			return isCode
		})...)
	}
	for _, author := range survey.First(survey.GroupBy(authors, strings.Clone), maxAuthors) {
		h.Authors = append(h.Authors, Author{author.Key, len(author.Items)})
	}
	for _, file := range survey.First(survey.GroupBy(files, strings.Clone), maxChurn) {
		if len(file.Items) > 1 {
			h.MostChanged = append(h.MostChanged, Churn{file.Key, len(file.Items)})
		}
	}
	return h
}
