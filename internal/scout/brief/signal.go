package brief

import (
	"math"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/report"
)

// signal is one reason to think that a task will change a file.
type signal int

const (
	// inText grows with the search score of the task's words in the whole file, and inTextToRepair repeats it for a fix
	// or a refactoring. inSymbol and inPath are the scores of its best function or class and of its path, as shares of
	// the best file's.
	inText signal = iota
	inTextToRepair
	inSymbol
	inPath
	// eachWord is the share of the task's words that the file is about. rareWord adds to that for the words that few
	// files have, and vagueWord takes back what it owes to words that any task might have.
	eachWord
	rareWord
	vagueWord
	// holdsPhrase is set when two words of the task stand together, and holdsQuote for a text that the task quotes.
	holdsPhrase
	holdsQuote
	// spellsPath and inScope say that the task's words, or those of its prefix ("fix(api):"), are in the file's path.
	// pairInPath is set when two neighbouring words are: billing/export for "export billing". inName is how much of the
	// file's own name they spell.
	spellsPath
	pairInPath
	inScope
	inName
	// fitsKind is set for settings where the task is about a setting, and for screens where it is about one.
	fitsKind

	// isNamed is set when the task names the file, and definesName or spellsName when it names an identifier there.
	isNamed
	definesName
	spellsName
	// touchesResource is set for a site of a resource that the task names, and inLayer for the files that carry the
	// data of a table that it speaks of.
	touchesResource
	inLayer

	// callsMatch and calledByMatch are set for the neighbours of the functions that match best.
	callsMatch
	calledByMatch
	// isLinked is how much the files found before it vouch for it, and usedByLeader how much the best files use it.
	isLinked
	usedByLeader
	// sharesNames is how many of their rare identifiers it has too: a field that the model, the form and the query all
	// spell. closeToLeader is how high they stand among the files that share its own.
	sharesNames
	closeToLeader

	// changedForLike is set for the files of commits that read like the task, changedWith for those that changed with
	// the best files, and changesOften whatever the task.
	changedForLike
	changedWith
	changesOften

	// Changes land, whatever the task, in files that are long, share names with many, touch many resources and lie
	// near the root.
	length
	isHub
	touchesMany
	depth
	isCode
	// isAside is set for what seldom is the subject of a task: migrations, translations, tools and generated code.
	isAside
	signalCount
)

// weights are log-odds, from a fit to the files that real commits changed, given their subjects. Subjects seldom name
// a file, symbol or resource, so those are set by rule: what the task names comes before what only reads like it.
var weights = [signalCount]float64{
	inText: 0.6, inTextToRepair: 0.6, inSymbol: 0.85, inPath: 0.65, eachWord: 0.45, rareWord: 1, vagueWord: -1,
	holdsPhrase: 1.3, holdsQuote: 0.95, spellsPath: 1.1, pairInPath: 1, inScope: 1, inName: 0.7, fitsKind: 0.45,
	isNamed: 12, definesName: 2, spellsName: 1.25, touchesResource: 3, inLayer: 0.35,
	callsMatch: 0.45, calledByMatch: 0.35, isLinked: 0.45, usedByLeader: 0.75, sharesNames: 2.9, closeToLeader: 1.6,
	changedForLike: 1.1, changedWith: 0.4, changesOften: 0.15,
	length: 0.4, isHub: 0.25, touchesMany: 0.25, depth: -0.07, isCode: 0.4, isAside: -0.85,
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
