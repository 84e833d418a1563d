package brief

import (
	"math"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/report"
)

// signal is one reason to think that a task will change a file.
type signal int

const (
	// inText grows with the search score of the task's words in the whole file. inSymbol and inPath are the scores of
	// its best function or class and of its path, as shares of the best file's.
	inText signal = iota
	inSymbol
	inPath
	// eachWord is the share of the task's words that the file is about, the rarer words counting for more.
	eachWord
	// joinsWords is set when an identifier joins two words of the task: entry_limit for "entry limit".
	joinsWords
	// inFolder, inScope and inName say that the task's words name a folder above the file, that its prefix does
	// ("fix(api):"), and how much of the file's own name they spell.
	inFolder
	inScope
	inName

	// isNamed is set when the task names the file, and definesName or spellsName when it names an identifier there.
	isNamed
	definesName
	spellsName
	// touchesResource is set for a site of a resource that the task names, and touchesModel of a table that it speaks
	// of.
	touchesResource
	touchesModel
	// inLayer is set for the files that carry such a table's data.
	inLayer

	// callsMatch and calledByMatch are set for the neighbours of the functions that match best.
	callsMatch
	calledByMatch
	// isLinked is how much the files found before it vouch for it, and sharesNames how many of their rare identifiers
	// it has too: a field that the model, the form and the query all spell.
	isLinked
	sharesNames

	// changedForLike is set for the files of commits that read like the task, changedWith for those that changed with
	// the best files, and changesOften whatever the task.
	changedForLike
	changedWith
	changesOften

	// Large files, and those that share names with many, are where changes land whatever the task.
	size
	isHub
	isCode
	// isAside is set for what seldom is the subject of a task: migrations, translations, tools and generated code.
	isAside
	signalCount
)

// weights are log-odds, from a fit to the files that real commits changed, given their subjects. Subjects seldom name
// a file, symbol or resource, so those are set by rule: what the task names comes before what only reads like it.
var weights = [signalCount]float64{
	inText: 1.3, inSymbol: 0.5, inPath: 1.3, eachWord: 1.2, joinsWords: 0.5, inFolder: 0.45, inScope: 0.8, inName: 0.55,
	isNamed: 12, definesName: 2, spellsName: 1.2, touchesResource: 3, touchesModel: 0.45, inLayer: 0.4,
	callsMatch: 0.3, calledByMatch: 0.3, isLinked: 0.6, sharesNames: 3.4,
	changedForLike: 1, changedWith: 0.4, changesOften: 0.15,
	size: 0.4, isHub: 0.3, isCode: 0.6, isAside: -1,
}

// candidate is a file with what speaks for it.
type candidate struct {
	file    *fact.File
	signals [signalCount]float64
	// symbols holds the definitions that match the task, best first.
	symbols []report.Place
	// reason is the most direct way in which the task names the file, and line where that shows.
	reason string
	line   int
	// via is the file that led to this one.
	via *fact.File
}

func (c *candidate) score() (sum float64) {
	for s, value := range c.signals {
		sum += weights[s] * value
	}
	return sum
}

// add raises a signal that many things may raise, by less each time.
func (c *candidate) add(s signal, value float64) {
	c.signals[s] = math.Log(math.Exp(c.signals[s]) + value)
}

func (c *candidate) note(s signal, strength float64, reason string, line int) {
	if c.signals[s] = max(c.signals[s], strength); c.reason == "" {
		c.reason, c.line = reason, line
	}
}

// share is what each of some files gets of one reason that holds for them all.
func share(files int) float64 { return 1 / math.Sqrt(float64(files)) }
