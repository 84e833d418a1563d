package brief

import (
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// kind is the sort of change that a task asks for, as far as its words tell.
type kind struct {
	// isSetting and isScreen point to files that need share no word with the task.
	isSetting, isScreen bool
	// isRepair is set for a fix or a refactoring. Its words are in the code already, and a feature's are not yet.
	isRepair bool
}

func kindOf(heading string) kind {
	words := singulars(heading)
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return lex.Among(word, list) })
	}
	return kind{
		isSetting: has("setting option optional config configuration configurable configure toggle disable enable " +
			"preference env environment"),
		isScreen: has("ui frontend mobile page view form modal dialog button icon menu tab sidebar component layout " +
			"style css design show display"),
		isRepair: has("fix fixed bug bugfix refactor refactored clean cleanup rename renamed move moved remove " +
			"removed replace replaced use"),
	}
}

// holdsSettings tells by the stems of its path whether a file declares or edits settings.
func holdsSettings(stems []string) bool {
	return slices.ContainsFunc(stems, func(stem string) bool {
		return lex.Among(stem, "set config configur option prefer env")
	})
}

// isScreen tells whether a file draws a part of the user interface.
func isScreen(file *fact.File) bool {
	return file.Language == fact.Template || lex.EndsWith(file.Path, ".jsx", ".tsx", ".vue", ".svelte", ".blade.php")
}
