package vector

import (
	"strings"
	"sync"

	porter "github.com/blevesearch/go-porterstemmer"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// isSmallTalk tells the words that a question has and code seldom does. Being rare there, they would count for most.
func isSmallTalk(word string) bool {
	return lex.Among(word, `about again already also am another any anyone anything been being but can could did
		each even ever every everybody everyone had has have he her him his into just many may me might much must my no
		nothing off once one only onto other our out over own she should so some somebody someone something still such
		than their them then there these they those through too up us very was way were whether while who whose why will
		would you your`)
}

// sameMeaning holds, a line each, words that programmers use for one thing.
const sameMeaning = `
	delete remove destroy drop purge erase clear prune discard flush revoke
	create add make insert new register
	update change edit modify set
	get fetch load retrieve read download pull
	find search lookup query locate discover detect
	save store persist write put keep upload
	send dispatch emit deliver publish notify post
	show display render draw print view
	check validate verify ensure test
	convert transform format turn map
	parse decode read extract
	calculate compute estimate derive
	start begin launch run
	stop cancel abort halt
	merge combine join
	copy clone duplicate
	sort order rank
	count total sum number
	clean sanitize strip escape
	block deny reject ban forbid prevent
	allow permit grant authorize
	limit throttle cap quota
	login signin authenticate
	logout signout
	user account person people member
	error failure exception fault
	config configuration setting option preference
	mail email
	image picture photo
	url link href address
	folder directory
	token key credential secret
	old stale expired outdated
	tag label
	duration interval period`

// synonyms returns the stems that may stand for each stem.
var synonyms = sync.OnceValue(func() map[string][]string {
	others := map[string][]string{}
	for line := range strings.Lines(sameMeaning) {
		var stems []string
		for word := range strings.FieldsSeq(line) {
			stems = append(stems, porter.StemString(word))
		}
		for _, stem := range stems {
			for _, other := range stems {
				if other != stem {
					others[stem] = append(others[stem], other)
				}
			}
		}
	}
	return others
})

// americanStem returns the stem that code is likely to have for a British one: color for colour. Else it returns "".
func americanStem(stem string) string {
	if at := strings.LastIndex(stem, "our"); at >= 3 {
		return stem[:at] + "or" + stem[at+len("our"):]
	}
	if root, found := strings.CutSuffix(stem, "is"); found && len(root) > 3 {
		return porter.StemString(root + "ize")
	}
	return ""
}
