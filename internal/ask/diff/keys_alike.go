package diff

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/detect/shape/likeness"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/rule"
	"github.com/shadowscan/shadowscan/report"
)

// lostKey is a key that the change takes from an object of a server.
type lostKey struct {
	likeness.Key
	verdict resource.Verdict
	// isRouted is set where a route is known to have sent or read the key.
	isRouted bool
}

// alikeKeys returns the uses of lost keys in pages that no value leads to, but that show which object they mean.
func (c *change) alikeKeys() (missing []rule.Reference) {
	lost := c.lostKeys()
	if len(lost) == 0 {
		return nil
	}
	now, names := c.headSides(), make([]string, len(lost))
	for i, k := range lost {
		names[i] = k.Name
	}
	uses := now.uses(names)
	offered := sync.OnceValue(func() map[string][]likeness.Key { return now.offered(names) })
	for _, k := range lost {
		name, props := likeness.Fold(k.Name), now.propUses(k.Key)
		if uses[name] == nil && props == nil {
			continue
		}
		j := judge{change: c, sides: now, lost: k, uses: uses[name], offered: offered()[name]}
		j.routed, j.isAdapted = now.routed(name), c.adaptsPages(k, now)
		if !k.isRouted && len(j.offered) == 0 {
			// No scan has this declaration, and the other lines that spell it are still to be checked.
			declaration := resource.Site{Kind: resource.Key, Name: k.Name, At: k.At}
			c.unroutedKeys = append(c.unroutedKeys, describeDropped(declaration, k.verdict))
		}
		for _, use := range j.broken(props) {
			site := resource.Site{
				Kind: resource.Key, Name: use.Name, Access: use.Access, At: use.At, Evidence: resource.Convention,
			}
			missing = append(missing, rule.Reference{Site: site, Kind: c.names[resource.Key].Kind, Verdict: k.verdict})
		}
	}
	return missing
}

// lostKeys returns the keys that routes lose, and the other keys that the change renames in a server's code.
func (c *change) lostKeys() (lost []lostKey) {
	routed := map[fact.Place]bool{}
	for _, declaration := range keysOf(c.base).Declarations() {
		if !c.isWritten(c.pathNow(declaration.At.File.Path)) {
			continue
		}
		for _, scope := range keys.Split(declaration.Scope) {
			declaration.Scope = scope.String()
			if verdict := c.names.Lookup(declaration); verdict.State == resource.Gone {
				lost = append(lost, lostKey{c.baseSides().keyOf(declaration, scope), verdict, true})
				routed[declaration.At] = true
			}
		}
	}
	for _, file := range c.base.Scan.Files {
		after := c.headFiles[c.pathNow(file.Path)]
		if after != nil && (!after.Partial || file.Partial) && c.isWritten(after.Path) && c.baseSides().isServer(file) {
			renamed := c.renamedKeys(c.baseSides().offeredBy(file), c.headSides().offeredBy(after), file)
			lost = append(lost, slices.DeleteFunc(renamed, func(k lostKey) bool { return routed[k.At] })...)
		}
	}
	return lost
}

// renamedKeys returns the keys of a file in whose place their object has a new one. A key that is only removed may have
// moved to where it cannot be seen, such as a query or a library's class.
func (c *change) renamedKeys(before, now []likeness.Key, file *fact.File) (renamed []lostKey) {
	edit := c.edit(c.pathNow(file.Path))
	for _, old := range before {
		if old.At.File != file || !key.IsKey(old.Name) || edit.lineNow(old.At.Line()) > 0 {
			continue
		}
		first, last := edit.replacement(old.At.Line())
		var successors []string
		for _, k := range now {
			isInPlace := k.At.File.Path == c.pathNow(file.Path) && first <= k.At.Line() && k.At.Line() <= last
			isNew := !old.Siblings[likeness.Fold(k.Name)] && !k.Siblings[likeness.Fold(old.Name)]
			if isInPlace && isNew && k.Side == old.Side && !slices.Contains(successors, k.Name) {
				successors = append(successors, k.Name)
			}
		}
		if len(successors) == 0 {
			continue
		}
		verdict, what := (&removals{change: c}).gone(old.At), "renamed"
		if len(successors) == 1 {
			verdict.Removal.RenamedTo, what = successors[0], "renamed to "+successors[0]
		}
		verdict.Problem = fmt.Sprintf("key %s was %s by %s", old.Name, what, verdict.Removal.By)
		renamed = append(renamed, lostKey{Key: old, verdict: verdict})
	}
	return renamed
}

// adaptsPages tells whether the change also edits a page's file that knew a lost key, or that knows its new name.
func (c *change) adaptsPages(lost lostKey, now *sides) bool {
	words := []string{likeness.Fold(lost.Name)}
	if to := lost.verdict.Removal.RenamedTo; to != "" {
		words = append(words, likeness.Fold(to))
	}
	return slices.ContainsFunc(c.head.Scan.Files, func(file *fact.File) bool {
		if !c.isWritten(file.Path) || !now.isPage(file) {
			return false
		}
		old := c.baseFiles[file.Path]
		return spells(file.Source, words) || old != nil && spells(old.Source, words)
	})
}

// judge decides which uses of a name mean the key that was lost.
type judge struct {
	*change
	*sides
	lost lostKey
	// uses holds all that pages do with the name. routed and offered hold the keys of that name that servers still
	// have: those of routes, and all.
	uses            []likeness.Use
	routed, offered []likeness.Key
	isAdapted       bool
}

// broken returns the uses that mean the lost key. props holds those in the page whose prop it was, if it was one.
func (j judge) broken(props []likeness.Use) []likeness.Use {
	if j.lost.Component() == "" {
		return slices.DeleteFunc(slices.Clone(j.uses), func(use likeness.Use) bool { return !j.breaks(use) })
	}
	// A prop may move to those that all pages share.
	if slices.ContainsFunc(j.offered, j.isWrittenAnew) {
		return nil
	}
	return props
}

func (j judge) breaks(use likeness.Use) bool {
	// Pages send more than handlers read, and keep the old name in their forms once they send the new one.
	isSpared := use.Side == keys.Request && (j.isAdapted || j.lost.verdict.Removal.RenamedTo == "")
	if use.Side != j.lost.Side || isSpared || !j.isSpelledAlike(use) || j.isPagesOwn(use) {
		return false
	}
	isFollowed, isServed := j.follows(use)
	if isServed || j.callsOutside(use.At) {
		return false
	}
	fit, hasRival := likeness.FitOf(use.Key, j.lost.Key), false
	isResponse := isFollowed || use.InResponse
	for i, rival := range slices.Concat(j.routed, j.offered) {
		// A key that always had another casing did not serve a use that spells the lost one.
		isOtherKey := rival.Name != use.Name && use.Name == j.lost.Name && !rival.Assumed && !j.isWrittenAnew(rival)
		if rival.Side != use.Side || isOtherKey {
			continue
		}
		// What a route is known to have sent goes before an object that nothing is seen to send.
		yields := j.lost.isRouted && i >= len(j.routed) && !isFollowed
		other := likeness.FitOf(use.Key, rival)
		if other.Shared <= fit.Shared && isResponse && fit.IsNamed && !other.IsNamed && !j.isWrittenAnew(rival) {
			// The call that gave the response is named after the one object, and not after the other.
			continue
		}
		isLikelier := other.Shared > fit.Shared || other.Shared == fit.Shared && !yields
		isSentInstead := other.IsPossible() && (i < len(j.routed) || rival.IsForTransfer() && !j.lost.IsForTransfer())
		if isLikelier || !j.lost.isRouted && (isSentInstead || j.isWrittenAnew(rival)) {
			return false
		}
		hasRival = hasRival || !yields
	}
	return fit.ShowsObject() || !hasRival && (fit.Suggests() || isResponse && (fit.IsPossible() || fit.IsCompound))
}

// isWrittenAnew tells a key that the change writes, as it does to keep the old name for the clients.
func (j judge) isWrittenAnew(rival likeness.Key) bool {
	return j.edit(rival.At.File.Path).touches(rival.At.Line(), rival.At.Line())
}

// isSpelledAlike tells whether a use spells the key as the server did, or as a converter of casing would.
func (j judge) isSpelledAlike(use likeness.Use) bool {
	if use.Name == j.lost.Name {
		return true
	}
	isConverted := strings.Contains(j.lost.Name, "_") && !strings.Contains(use.Name, "_")
	return (j.lost.Assumed || isConverted) &&
		!slices.ContainsFunc(j.uses, func(other likeness.Use) bool { return other.Name == j.lost.Name })
}

// isPagesOwn tells whether a page makes an object with the key itself, which a read may just as well mean.
func (j judge) isPagesOwn(use likeness.Use) bool {
	shared := likeness.FitOf(use.Key, j.lost.Key).Shared
	return use.Side == keys.Response && slices.ContainsFunc(j.uses, func(made likeness.Use) bool {
		if made.Access != report.Write || made.Name != use.Name || made.Source == likeness.Copied {
			return false
		}
		return j.isAdapted || made.Source == likeness.Computed && likeness.FitOf(use.Key, made.Key).Shared >= shared
	})
}
