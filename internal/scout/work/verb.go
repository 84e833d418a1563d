package work

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// calledFor returns up to maxRoles roles, in the order in which the task asks for them.
func calledFor(task string) []string {
	task = strings.NewReplacer("skip research", "", "no research", "").Replace(strings.ToLower(task))
	words := strings.FieldsFunc(task, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	var called []string
	for i := range words {
		if name := roleAt(words, i); name != "" && !slices.Contains(called, name) && len(called) < maxRoles {
			called = append(called, name)
		}
	}
	return called
}

func roleAt(words []string, i int) string {
	word := words[i]
	switch {
	case word == "tests":
		return "tester"
	case word == "docs" || word == "documentation" || word == "readme":
		return "writer"
	case i > 0 && lex.Among(words[i-1], "the a an each every this our its their of"):
		// "the build", "a plan" and "the updated rows" are things.
		return ""
	case isAnyFormOf(word, "write add update create"):
		// What is written decides who writes it.
		for _, object := range words[i+1 : min(i+4, len(words))] {
			switch object {
			case "test", "tests":
				return "tester"
			case "docs", "documentation", "readme", "guide":
				return "writer"
			case "code", "script", "function", "migration", "handler", "endpoint":
				return "developer"
			}
			if object == "and" || object == "with" {
				break
			}
		}
	}
	for _, role := range roles {
		if isAnyFormOf(word, role.verbs) {
			return role.name
		}
	}
	return ""
}

// otherForms holds the forms of verbs that no ending makes, and the nouns that ask for the same work.
var otherForms = map[string]string{
	"wrote": "write", "written": "write", "rewrote": "rewrite", "rewritten": "rewrite",
	"built": "build", "made": "make",
	"implementation": "implement", "analysis": "analyze", "investigation": "investigate", "evaluation": "evaluate",
	"comparison": "compare", "verification": "verify", "optimization": "optimize", "optimisation": "optimise",
}

// isAnyFormOf tells whether a word is one of some verbs, in any tense: plans, planned and planning for plan.
func isAnyFormOf(word, verbs string) bool {
	word = cmp.Or(otherForms[word], word)
	return slices.ContainsFunc(strings.Fields(verbs), func(verb string) bool {
		last := verb[len(verb)-1:]
		stem, doubled := strings.TrimSuffix(verb, "e"), verb+last
		forms := []string{verb, verb + "s", stem + "es", stem + "ed", stem + "ing", doubled + "ed", doubled + "ing"}
		if last == "y" {
			forms = append(forms, verb[:len(verb)-1]+"ies", verb[:len(verb)-1]+"ied")
		}
		return slices.Contains(forms, word)
	})
}
