package source

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/cache"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

// stored is what the cache keeps of a file beside its tree. The text comes from the file itself each time, so the
// cache holds no copy of the code, nor of a secret.
type stored struct {
	Reason, Package    string
	Language           fact.Language
	Generated, Partial bool
	Secrets            []fact.Secret
}

// Store writes what Read returned, for Restore.
func Store(file *fact.File, failure error) []byte {
	var s stored
	if failure != nil {
		s.Reason = failure.Error()
	} else if file != nil {
		s = stored{"", file.Package, file.Language, file.Generated, file.Partial, slices.Clone(file.Secrets)}
		for i := range s.Secrets {
			s.Secrets[i].Value = ""
		}
	}
	head := cache.Encode(s)
	out := append(binary.AppendUvarint(nil, uint64(len(head))), head...)
	if s.Language == "" {
		return out
	}
	return file.AppendTree(out)
}

// ErrNotStored says that an item is none that Store wrote.
var ErrNotStored = errors.New("not stored")

// Restore returns what Read would for the same bytes, from what Store wrote.
func Restore(entry walk.Entry, data, item []byte) (*fact.File, error) {
	size, start := binary.Uvarint(item)
	if start <= 0 || size > uint64(len(item)-start) {
		return nil, ErrNotStored
	}
	s, ok := cache.Decode[stored](item[start : start+int(size)])
	switch {
	case !ok:
		return nil, ErrNotStored
	case s.Reason != "":
		return nil, errors.New(s.Reason)
	case s.Language == "":
		return nil, nil
	}
	file := &fact.File{
		Path: entry.Path, Language: s.Language, Package: s.Package, Secrets: s.Secrets,
		Test: entry.Test, Generated: s.Generated, Partial: s.Partial,
	}
	text, _ := Decode(data)
	setSource(file, text)
	if file.SetTree(item[start+int(size):]) != nil {
		return nil, ErrNotStored
	}
	return file, nil
}
