// Package detect holds what the detectors share: the scan that they work on, and the following of a name through
// wrappers. Each kind of resource has a package below it. Detectors never see a grammar, and print nothing.
package detect

import (
	"context"
	"io/fs"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// Scan is a linked repository.
type Scan struct {
	*resolve.Program `pass:"-"`
	Context          context.Context `pass:"-"`
	Settings         config.Settings
	// Tree is the repository, and Paths every file listed in it, sorted, whether it was read or not.
	Tree  fs.FS    `pass:"-"`
	Paths []string `pass:"-"`
}

// EachFile runs a detector on every file, in parallel, and merges what it finds in the files' order.
// To gather anything but sites, use resolve.EachFile.
func (s *Scan) EachFile(
	p pass.Pass, work func(e *resolve.Evaluator, file *fact.File, found *resource.Found),
) resource.Found {
	var all resource.Found
	all.Merge(resolve.EachFile(s.Program, p, func(e *resolve.Evaluator, file *fact.File) (found resource.Found) {
		work(e, file, &found)
		return found
	})...)
	return all
}

// Branch returns the same scan for a goroutine that runs passes beside those of another.
func (s *Scan) Branch() *Scan {
	branch := *s
	branch.Program = s.Program.Branch()
	return &branch
}
