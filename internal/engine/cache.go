package engine

import (
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/repo/cache"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

// Memory is the cache as one scan of one tree uses it: facts by each file's content, and answers by the whole tree's.
type Memory struct {
	cache *cache.Cache
	root  string
	facts *cache.Group

	once sync.Once
	// state is the key of the whole tree. contents holds the bytes that it stands for until they are parsed, so that
	// a file saved meanwhile cannot put its answer under the old key.
	state    cache.Key
	contents map[string]*content

	hits, misses atomic.Int64
}

type content struct {
	data []byte
	sum  [sha256.Size]byte
}

// NewMemory returns the memory for the tree at an absolute path.
func NewMemory(c *cache.Cache, root string) *Memory {
	return &Memory{cache: c, root: root, facts: c.Group(root)}
}

// Use counts the files so far whose facts or answer came from the cache, and those that were parsed.
func (m *Memory) Use() (hits, misses int) { return int(m.hits.Load()), int(m.misses.Load()) }

// maxHashed bounds the files that are not read for facts, such as manifests, and still count by their content.
const maxHashed = 4 << 20

// load reads and hashes the tree, once.
func (m *Memory) load(ctx context.Context, in Input) {
	m.once.Do(func() {
		otherLocales := source.OtherLocales(in.Entries)
		loaded := iter.Map(in.Entries, func(entry *walk.Entry) *content {
			wanted := source.Wanted(*entry) && source.TooLarge(*entry) == nil && !otherLocales[entry.Path]
			if ctx.Err() != nil || !wanted && (entry.Size > maxHashed || isMedia(entry.Path)) {
				return &content{}
			}
			data, err := fs.ReadFile(in.Tree, entry.Path)
			if err != nil {
				return &content{}
			}
			if !wanted {
				return &content{sum: sha256.Sum256(data)}
			}
			return &content{data, sha256.Sum256(data)}
		})
		m.contents = make(map[string]*content, len(loaded))
		parts := []string{string(cache.Encode(in.Skipped))}
		for i, entry := range in.Entries {
			m.contents[entry.Path] = loaded[i]
			size, isTest := strconv.FormatInt(entry.Size, 10), strconv.FormatBool(entry.Test)
			parts = append(parts, entry.Path, string(loaded[i].sum[:]), size, isTest)
		}
		m.state = cache.KeyOf(parts...)
	})
}

func isMedia(file string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".woff", ".woff2", ".ttf", ".otf", ".eot",
		".pdf", ".mp3", ".mp4", ".webm", ".zip", ".gz", ".jar", ".map", ".mo":
		return true
	}
	return false
}

// content returns a file's bytes if they are loaded and not yet parsed, or nil. The Memory may be nil.
func (m *Memory) content(entry walk.Entry) *content {
	if m == nil || m.contents[entry.Path] == nil || m.contents[entry.Path].data == nil {
		return nil
	}
	return m.contents[entry.Path]
}

// read returns the facts of a file's content, from the cache if it has them.
func (m *Memory) read(entry walk.Entry, c *content) (file *fact.File, err error) {
	data, key := c.data, cache.KeyOf(entry.Path, string(c.sum[:]))
	c.data = nil
	if file, err = source.Restore(entry, data, m.facts.Get(entry.Path, key)); !errors.Is(err, source.ErrNotStored) {
		m.hits.Add(1)
		return file, err
	}
	m.misses.Add(1)
	file, err = source.Read(entry, data)
	m.facts.Put(entry.Path, key, source.Store(file, err))
	return file, err
}

// save writes the new facts, and lets go of the stored ones.
func (m *Memory) save() {
	m.facts.Save()
	m.facts = m.cache.Group(m.root)
}

// remembered is the last answer to a question about a root, with the number of files that it came from.
// Its entry starts with the key of the tree.
type remembered[T any] struct {
	Files  int
	Answer T
}

// Remember returns the answer that an earlier scan of the same files gave to a question, or else works it out and
// keeps it. The question holds all that the answer depends on besides the listed files. T is plain data.
// If background is not nil, it runs the writing, and nothing may change the answer.
func Remember[T any](
	ctx context.Context, in Input, question []string, work func() (T, error), background func(write func()),
) (T, error) {
	m := in.Memory
	if m == nil {
		return work()
	}
	m.load(ctx, in)
	key := cache.KeyOf(append([]string{"answer", m.root}, question...)...)
	if last := m.cache.Get(key); len(last) > len(m.state) && cache.Key(last) == m.state && ctx.Err() == nil {
		if found, ok := cache.Decode[remembered[T]](last[len(m.state):]); ok {
			if hits, misses := m.Use(); hits+misses == 0 {
				m.hits.Store(int64(found.Files))
			}
			return found.Answer, nil
		}
	}
	answer, err := work()
	if err != nil || ctx.Err() != nil {
		return answer, err
	}
	hits, misses := m.Use()
	write := func() {
		parts := cache.EncodeInParts(remembered[T]{hits + misses, answer})
		m.cache.Put(key, slices.Insert(parts, 0, m.state[:])...)
		m.cache.Trim()
	}
	if background != nil {
		background(write)
	} else {
		write()
	}
	return answer, nil
}
