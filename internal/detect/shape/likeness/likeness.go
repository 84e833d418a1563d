// Package likeness ties a client's key to a server's object where no value can be followed from one to the other, as
// when a store, a mediator or a generic handler stands between them.
//
// A name alone ties nothing. The client must show which object it means: by the other keys that it uses of the same
// value, or by that value's name. Only a diff asks, and only about the keys that its change takes away.
package likeness

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/common"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Key is a key at one place, with what is known there of the object that has it.
type Key struct {
	Name string
	At   fact.Place
	Side keys.Side
	// Assumed is set where a setting of the application may spell the key in another casing.
	Assumed bool
	// Siblings holds the folded names of the object's keys, and Owners the names that the object goes by.
	Siblings map[string]bool
	Owners   []string
}

// IsForTransfer tells whether the key's object is named as one that is made to be sent.
func (k Key) IsForTransfer() bool {
	return slices.ContainsFunc(k.Owners, func(owner string) bool {
		name := Fold(owner)
		return lex.ContainsAny(name, "dto", "serializ", "response", "request", "resource", "payload", "viewmodel")
	})
}

// Fold returns a name without its casing.
func Fold(name string) string { return catalog.FoldedSpelling.Key(name) }

// Spellings returns the ways in which code may write a key.
func Spellings(name string) []string {
	pascal := casing.Like("PascalCase", name)
	return []string{name, casing.Snake(name), casing.Like("camelCase", name), pascal, "get" + pascal}
}

// Fit says how well what a client knows of an object agrees with one object of a server.
type Fit struct {
	// Shared counts the client's other keys that the object has, and others all of them.
	Shared, others int
	// telling counts the shared keys that not every program has.
	telling int
	// IsNamed is set where both call the object by the same word, and IsCompound where the key has several words.
	IsNamed, IsCompound bool
}

// FitOf holds a client's use of a key against a declaration of it.
func FitOf(use, declared Key) Fit {
	fit, own := Fit{IsCompound: len(casing.Words(use.Name)) > 1}, Fold(use.Name)
	for name := range use.Siblings {
		if name == own {
			continue
		}
		if fit.others++; declared.Siblings[name] {
			if fit.Shared++; !common.IsName(resource.Key.ID(name)) {
				fit.telling++
			}
		}
	}
	for _, owner := range use.Owners {
		fit.IsNamed = fit.IsNamed || slices.ContainsFunc(declared.Owners, func(other string) bool {
			return subjectOf(owner) != "" && subjectOf(owner) == subjectOf(other)
		})
	}
	return fit
}

// ShowsObject tells whether the other keys show which object is meant, even where several objects have the key.
func (f Fit) ShowsObject() bool {
	return f.Shared >= 2 && 2*f.Shared > f.others && (f.telling > 0 || f.IsNamed || f.Shared > 2)
}

// Suggests tells whether there is reason enough to take the object for the one that is meant, if no other has the key.
func (f Fit) Suggests() bool {
	return f.ShowsObject() || f.IsNamed && f.IsCompound ||
		f.IsPossible() && (f.IsNamed || f.IsCompound && f.Shared > 0)
}

// IsPossible tells whether the object has at least half of the other keys.
func (f Fit) IsPossible() bool { return 2*f.Shared >= f.others }

// roles holds the words that say what an object is used for, rather than what it stands for.
var roles = naming.Set(`dto vo view model serializer resource schema response resp request req payload params data
	result item list out output in input read public entity info detail type form value props state get fetch load
	create update save add set query handler controller service helper api http json res body field`)

// subjectOf returns the word that a name is about: "room" for rooms, currentRoom and PublicRoomSerializer.
func subjectOf(name string) string {
	words := casing.LowerWords(strings.TrimLeft(name, "$_"))
	subject := ""
	for _, word := range slices.Backward(words) {
		if word = inflect.Singular(word); len(word) > 2 && !roles[word] {
			return word
		} else if word == "list" {
			// A list of nothing in particular is a thing of the application's own.
			subject = word
		}
	}
	return subject
}

// together gives some keys of one object each other as siblings.
func together(members []Key, owners ...string) []Key {
	siblings := make(map[string]bool, len(members))
	for i, member := range members {
		siblings[Fold(member.Name)] = true
		members[i].Siblings, members[i].Owners = siblings, owners
	}
	return members
}

// holderOf returns the name of the variable, entry or member that a value is written for.
func holderOf(value fact.Node) string {
	holder := value.Parent()
	for holder.Kind() == fact.Choice {
		holder = holder.Parent()
	}
	return holder.Kid(fact.Key).Name() + holder.Kid(fact.Target).Name() + holder.Name()
}
