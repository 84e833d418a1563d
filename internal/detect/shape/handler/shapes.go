package handler

import (
	"github.com/shadowscan/shadowscan/internal/detect/key"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/resource/keys"
)

// Shapes is what some handlers send and read.
type Shapes struct {
	// Keys holds each key once, since the handlers of a file mostly send the same classes.
	Keys   []Key
	Bodies []*Body
}

// Key is a key at one place, with one way in which it gets its value.
type Key struct {
	Name    string
	At      fact.Place
	Assumed bool
	// Sources holds the code that gives the key its value: a field, or expressions.
	Sources [2]fact.Node
	// Column is set on an attribute of a record.
	Column *resource.Site
}

// HasSameValue tells whether two keys get their values from the same code or column.
func (k Key) HasSameValue(other Key) bool {
	if k.Column != nil && other.Column != nil {
		return *k.Column == *other.Column
	}
	return k.Column == other.Column && k.Sources == other.Sources
}

// Body is the request or the response of one handler. Its objects go by their parents, as in a keys.Scope.
type Body struct {
	// Scope is that of the outermost object.
	Scope   keys.Scope
	Entries []Entry
	// Unread has an object's parent for each part of the object whose keys could not be read.
	Unread []string
}

// Entry puts a key, given by its index in Shapes.Keys, in an object.
type Entry struct {
	Parent string
	Key    int
}

func (r *reader) bodyOf(scope keys.Scope) *Body {
	if scope.Side == keys.Request {
		return r.requestBody
	}
	return r.responseBody
}

func (r *reader) declare(scope keys.Scope, k Key) {
	if scope.Path == keys.Any && scope.Side == keys.Request {
		// What an error handler reads is the request of no route.
		return
	}
	index, known := r.indexes[k]
	if !known {
		if k.At.File == nil || !key.IsKey(k.Name) {
			return
		}
		index = len(r.shapes.Keys)
		r.indexes[k], r.shapes.Keys = index, append(r.shapes.Keys, k)
	}
	body := r.bodyOf(scope)
	body.Entries = append(body.Entries, Entry{scope.Parent, index})
}

// declared counts the keys of the present handler.
func (r *reader) declared() int { return len(r.requestBody.Entries) + len(r.responseBody.Entries) }

func (r *reader) unread(scope keys.Scope) {
	body := r.bodyOf(scope)
	body.Unread = append(body.Unread, scope.Parent)
}
