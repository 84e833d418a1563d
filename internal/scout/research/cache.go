package research

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/scout/grid"
)

const (
	cacheName = "research_cache"
	cachePath = grid.Name + "/" + cacheName + "/"
	indexName = "index.json"
	maxIndex  = 16 << 20
	// maxHours keeps a lifetime from overflowing.
	maxHours = 1_000_000
	// minSimilarity is the Jaccard similarity of two sets of queries above which they ask the same.
	minSimilarity = 0.7
)

// fields is a JSON object. Other tools write the index too, so all that we do not know is kept as it is.
type fields map[string]json.RawMessage

// get returns a field, or the zero value where it is missing or of another type.
func get[T any](f fields, name string) (value T) {
	_ = json.Unmarshal(f[name], &value)
	return value
}

// set is for strings, numbers and lists of them or of objects, which always marshal.
func set[T any](f fields, name string, value T) { f[name], _ = json.Marshal(value) }

type cache struct {
	folder  *grid.Folder
	top     fields
	entries []fields
}

// withCache reads the index, and writes it back if edit changed it. An index that cannot be read is left alone.
func withCache(options Options, create bool, edit func(*cache) (changed bool, err error)) error {
	if options.Root == "" {
		return nil
	}
	folder, err := grid.Open(options.Root, cacheName, create)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("the research cache is not used: %w", err)
	}
	defer folder.Close()
	c := &cache{folder: folder, top: fields{}}
	if err := c.read(); err != nil {
		return fmt.Errorf("%s is left as it is and not used; mend or remove it: %w", cachePath+indexName, err)
	}
	changed, err := edit(c)
	if err != nil || !changed || options.ReadOnly {
		return err
	}
	set(c.top, "entries", c.entries)
	data, err := json.MarshalIndent(c.top, "", "  ")
	if err != nil {
		return err
	}
	return folder.Write(indexName, append(data, '\n'))
}

func (c *cache) read() error {
	data, err := c.folder.Read(indexName, maxIndex)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal(data, &c.top); err != nil {
		return err
	}
	if c.top == nil || c.top["entries"] != nil && json.Unmarshal(c.top["entries"], &c.entries) != nil {
		return errors.New(`it needs a list of objects under "entries"`)
	}
	return nil
}

// lookUp answers the needs that the cache holds, and counts the hits.
func lookUp(options Options, needs []Need) error {
	return withCache(options, false, func(c *cache) (changed bool, _ error) {
		for i := range needs {
			if entry := c.answer(&needs[i], options.Now); entry != nil {
				set(entry, "hit_count", get[int](entry, "hit_count")+1)
				changed = true
			}
		}
		return changed, nil
	})
}

// answer fills a need from the most similar entry that is alive and whose file can be read, and returns that entry.
func (c *cache) answer(need *Need, now time.Time) (best fields) {
	least := minSimilarity
	for _, entry := range c.entries {
		similarity := jaccard(need.Queries, get[[]string](entry, "queries"))
		if similarity <= least || !parseTime(get[string](entry, "expires")).After(now) {
			continue
		}
		name := fileOf(entry)
		if text, err := c.folder.Read(name, maxAnswer); err == nil {
			need.Status, need.File, need.Answer = Cached, cachePath+name, string(text)
			best, least = entry, similarity
		}
	}
	return best
}

func fileOf(entry fields) string { return strings.TrimPrefix(get[string](entry, "file"), cachePath) }

// store keeps the researcher's answers. It reads the index anew, since minutes may have passed.
func store(options Options, needs []Need) error {
	if options.ReadOnly || count(needs, Researched) == 0 {
		return nil
	}
	lifetime := time.Duration(min(options.Settings.Cache.TTLHours, maxHours)) * time.Hour
	return withCache(options, true, func(c *cache) (bool, error) {
		for i, need := range needs {
			if need.Status != Researched {
				continue
			}
			name := slug(need.Topic) + ".md"
			if err := c.folder.Write(name, []byte(need.Answer)); err != nil {
				return false, err
			}
			needs[i].File = cachePath + name
			at := slices.IndexFunc(c.entries, func(entry fields) bool { return fileOf(entry) == name })
			if at < 0 {
				at, c.entries = len(c.entries), append(c.entries, fields{})
			}
			set(c.entries[at], "queries", need.Queries)
			set(c.entries[at], "file", name)
			set(c.entries[at], "expires", options.Now.Add(lifetime).UTC().Format(time.RFC3339))
			set(c.entries[at], "hit_count", 0)
		}
		return true, nil
	})
}

// jaccard compares two sets of queries, whatever their order, case and spacing.
func jaccard(a, b []string) float64 {
	sides := map[string]int{}
	for side, queries := range [][]string{a, b} {
		for _, query := range queries {
			sides[strings.Join(strings.Fields(strings.ToLower(query)), " ")] |= 1 << side
		}
	}
	shared := 0
	for _, side := range sides {
		if side == 0b11 {
			shared++
		}
	}
	return float64(shared) / float64(max(len(sides), 1))
}

// parseTime reads an ISO 8601 time, as UTC where it names no zone. What it cannot read is long past.
func parseTime(text string) time.Time {
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", time.DateOnly,
	} {
		if t, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return t
		}
	}
	return time.Time{}
}

func slug(topic string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	parts := strings.FieldsFunc(strings.ToLower(topic), isGap)
	name := strings.Join(parts, "-")
	if name = strings.ToValidUTF8(name[:min(len(name), 100)], ""); name == "" {
		return "task"
	}
	return name
}
