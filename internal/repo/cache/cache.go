// Package cache keeps what earlier scans worked out, in the user's cache folder.
//
// An entry is a file that is renamed into place and carries a checksum, so parallel runs, a kill and a full disk
// need no lock and no repair: whatever fails is a miss. Keys include the build, so no version is kept by hand.
package cache

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// Key names an entry.
type Key [sha256.Size]byte

// KeyOf returns the key for some parts, in this build of the program.
func KeyOf(parts ...string) Key {
	salt := build()
	joined := append(make([]byte, 0, 256), salt[:]...)
	for _, part := range parts {
		joined = append(binary.AppendUvarint(joined, uint64(len(part))), part...)
	}
	return sha256.Sum256(joined)
}

// build identifies the running program by the start of its file, where the Go linker puts the build's id.
var build = sync.OnceValue(func() Key {
	head := make([]byte, 64<<10)
	name, err := os.Executable()
	var file *os.File
	if err == nil {
		file, err = os.Open(name)
	}
	if err != nil {
		// A program that cannot tell its build shares no entry with another run.
		return sha256.Sum256(fmt.Append(nil, os.Getpid(), time.Now()))
	}
	defer func() { _ = file.Close() }()
	read, _ := io.ReadFull(file, head)
	size, _ := file.Seek(0, io.SeekEnd)
	info, _ := debug.ReadBuildInfo()
	return sha256.Sum256(fmt.Append(head[:read], size, info))
})

// Cache is a folder of entries. A nil Cache holds nothing and keeps nothing.
type Cache struct {
	// Limit is the size in bytes above which Trim evicts.
	Limit int64

	folder  string
	prepare func() error
	grown   atomic.Bool
}

// DefaultLimit holds the entries of some hundred thousand source files.
const DefaultLimit = 1 << 30

// Open returns the cache in a folder, by default in the user's. It writes nothing until there is something to keep.
func Open(folder string) (*Cache, error) {
	if folder == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("there is no cache folder (%w); name one with --cache-dir", err)
		}
		folder = filepath.Join(user, "shadowscan")
	}
	c := &Cache{Limit: DefaultLimit, folder: filepath.Join(folder, entriesFolder)}
	c.prepare = sync.OnceValue(c.create)
	return c, nil
}

const (
	// entriesFolder keeps the entries apart from whatever else is in a folder that the user chose.
	entriesFolder = "shadowscan-entries"
	// tagFile tells backup tools, and a scan, to pass over the folder.
	tagFile = "CACHEDIR.TAG"
	tag     = "Signature: 8a477f597d28d172789f06886806bc55\n# This folder is a cache of shadowscan.\n"
)

func (c *Cache) create() error {
	if err := os.MkdirAll(c.folder, 0o700); err != nil {
		return err
	}
	if _, err := os.Lstat(filepath.Join(c.folder, tagFile)); err == nil {
		return nil
	}
	return os.WriteFile(filepath.Join(c.folder, tagFile), []byte(tag), 0o600)
}

func (c *Cache) path(key Key) string { return filepath.Join(c.folder, hex.EncodeToString(key[:])) }

// checksum covers the key too, so that an entry under another's name is damaged.
func checksum(key Key, parts ...[]byte) uint32 {
	sum := crc32.ChecksumIEEE(key[:])
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.IEEETable, part)
	}
	return sum
}

// Get returns an entry, or nil.
func (c *Cache) Get(key Key) []byte {
	if c == nil {
		return nil
	}
	name := c.path(key)
	if info, err := os.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Size() > c.Limit {
		return nil
	}
	data, err := os.ReadFile(name)
	if err != nil || len(data) < crc32.Size || binary.LittleEndian.Uint32(data) != checksum(key, data[crc32.Size:]) {
		return nil
	}
	// The time of the last use decides about eviction. A read-only cache does without.
	_ = os.Chtimes(name, time.Time{}, time.Now())
	return data[crc32.Size:]
}

// writeBuffer makes a few writes of the many small parts of an entry.
const writeBuffer = 64 << 10

// Put keeps an entry, which is the parts in a row, if it can.
func (c *Cache) Put(key Key, parts ...[]byte) {
	if c == nil || c.prepare() != nil {
		return
	}
	file, err := os.CreateTemp(c.folder, filepath.Base(c.path(key))+unfinished+"*")
	if err != nil {
		return
	}
	// Flush returns the error of any write.
	out := bufio.NewWriterSize(file, writeBuffer)
	_, _ = out.Write(binary.LittleEndian.AppendUint32(nil, checksum(key, parts...)))
	for _, part := range parts {
		_, _ = out.Write(part)
	}
	if errors.Join(out.Flush(), file.Close()) != nil || os.Rename(file.Name(), c.path(key)) != nil {
		_ = os.Remove(file.Name())
		return
	}
	c.grown.Store(true)
}
