// Package snapshot is a finished scan as plain data, which the cache can keep.
//
// Facts are cheap to restore, and linking them is not. So a snapshot holds the report and, as numbers of files and
// nodes, what linking found. Questions are always asked of a snapshot, so a warm answer cannot differ from a cold one.
package snapshot

import (
	"cmp"
	"encoding/binary"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Stored is a scan without its files.
type Stored struct {
	Report report.Report
	// Sites packs the offset and the symbol of each of the report's sites, and References both ends of each reference.
	Sites, References string
}

// Store packs a scan.
func Store(result *engine.Result) Stored {
	numbers := make(map[*fact.File]int, len(result.Scan.Files))
	for i, file := range result.Scan.Files {
		numbers[file] = i + 1
	}
	pack := func(out []byte, n fact.Node) []byte {
		return binary.AppendUvarint(binary.AppendUvarint(out, uint64(numbers[n.File()])), uint64(n.ID()))
	}
	var sites []byte
	for i := range result.Sites {
		sites = pack(binary.AppendUvarint(sites, uint64(result.Sites[i].At.Offset)), result.Sites[i].Symbol)
	}
	references := iter.Map(result.Scan.Files, func(file **fact.File) string {
		var packed []byte
		for _, reference := range result.Scan.Branch().ReferencesIn(*file) {
			packed = pack(pack(packed, reference.From), reference.To)
		}
		return string(packed)
	})
	return Stored{result.Report, string(sites), strings.Join(references, "")}
}

// Scan is a snapshot joined with its files again. It is safe for concurrent use.
type Scan struct {
	Report *report.Report
	// Files is sorted by path.
	Files []*fact.File
	// Sites holds Report.Sites, index for index, with their places and symbols.
	Sites []resource.Site
	// References returns the edges of the code graph, by file and position.
	References func() []resolve.Reference

	referring func() map[fact.Node][]fact.Node
}

// Open joins a snapshot with the files that it was made of.
func (s *Stored) Open(files []*fact.File) *Scan {
	scan := &Scan{Report: &s.Report, Files: files, Sites: make([]resource.Site, len(s.Report.Sites))}
	packed := unpacker{[]byte(s.Sites), files}
	var file *fact.File
	for i, site := range s.Report.Sites {
		if file == nil || file.Path != site.File {
			// A detector may have read the file by itself.
			file = cmp.Or(fact.Find(files, site.File), &fact.File{Path: site.File})
		}
		kind, name := resource.Split(site.Resource)
		scan.Sites[i] = resource.Site{
			Kind: kind, Name: name, Access: site.Access, Tracked: site.Access.IsUse() && !site.Ghost,
			Migration: site.Migration,
			Method:    site.Method, At: fact.Place{File: file, Offset: packed.number()}, Symbol: packed.node(),
			Scope: site.Scope, Carries: site.Carries,
		}
	}
	scan.References = sync.OnceValue(func() (references []resolve.Reference) {
		for packed := (unpacker{[]byte(s.References), files}); len(packed.data) > 0; {
			references = append(references, resolve.Reference{From: packed.node(), To: packed.node()})
		}
		return references
	})
	scan.referring = sync.OnceValue(func() map[fact.Node][]fact.Node {
		referring := map[fact.Node][]fact.Node{}
		for _, reference := range scan.References() {
			referring[reference.To] = append(referring[reference.To], reference.From)
		}
		return referring
	})
	return scan
}

// ReferencesTo returns the nodes that refer to a definition, by file and position.
func (s *Scan) ReferencesTo(definition fact.Node) []fact.Node { return s.referring()[definition] }

// SitesIn returns the sites of a file, by position.
func (s *Scan) SitesIn(file *fact.File) []resource.Site { return resource.SitesIn(s.Sites, file.Path) }

type unpacker struct {
	data  []byte
	files []*fact.File
}

func (u *unpacker) number() int {
	n, size := binary.Uvarint(u.data)
	u.data = u.data[size:]
	return int(n)
}

func (u *unpacker) node() fact.Node {
	if file, id := u.number(), u.number(); file > 0 {
		return u.files[file-1].Node(id)
	}
	return fact.Node{}
}
