package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// unfinished marks an entry that is being written, or whose writer was killed.
const unfinished = ".tmp"

// Usage says how much a cache holds.
type Usage struct {
	// Folder is the one that the cache was opened in.
	Folder  string
	Entries int
	Bytes   int64
}

// entries lists the files that are ours by their names, least recently used first.
func (c *Cache) entries() ([]fs.FileInfo, Usage, error) {
	usage := Usage{Folder: filepath.Dir(c.folder)}
	listed, err := os.ReadDir(c.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, usage, fmt.Errorf("the cache cannot be read: %w", err)
	}
	var entries []fs.FileInfo
	for _, entry := range listed {
		key, _, _ := strings.Cut(entry.Name(), unfinished)
		if len(key) != 2*len(Key{}) || strings.Trim(key, "0123456789abcdef") != "" || !entry.Type().IsRegular() {
			continue
		}
		// Another run may have evicted it meanwhile.
		if info, err := entry.Info(); err == nil {
			entries = append(entries, info)
			usage.Entries++
			usage.Bytes += info.Size()
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	return entries, usage, nil
}

// Usage returns how much the cache holds.
func (c *Cache) Usage() (Usage, error) {
	_, usage, err := c.entries()
	return usage, err
}

// Clear removes every entry, and nothing else. It returns what the cache held.
func (c *Cache) Clear() (Usage, error) {
	entries, usage, err := c.entries()
	for _, entry := range entries {
		if err := os.Remove(filepath.Join(c.folder, entry.Name())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return usage, fmt.Errorf("the cache cannot be cleared: %w", err)
		}
	}
	// These fail, as they should, where something else lies in the folder.
	_ = os.Remove(filepath.Join(c.folder, tagFile))
	_ = os.Remove(c.folder)
	return usage, err
}

// maxEntries keeps the listing in Trim short, however small the entries are.
const maxEntries = 4000

// Trim evicts the least recently used entries above the limit, if anything was added since the last call.
func (c *Cache) Trim() {
	if c == nil || !c.grown.Swap(false) {
		return
	}
	entries, usage, _ := c.entries()
	for _, entry := range entries {
		isAbandoned := strings.Contains(entry.Name(), unfinished) && time.Since(entry.ModTime()) > time.Hour
		isFull := usage.Bytes > c.Limit || usage.Entries > maxEntries
		if (isFull || isAbandoned) && os.Remove(filepath.Join(c.folder, entry.Name())) == nil {
			usage.Bytes -= entry.Size()
			usage.Entries--
		}
	}
}
