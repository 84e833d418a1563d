// Package syntax parses source with tree-sitter and hands back a plain Go copy of the tree.
// It is the only package with cgo.
package syntax

// #include <stdlib.h>
// #include "flatten.h"
import "C"

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

const (
	maxDepth = 2000
	// Real files make the parser read each byte about 3.5 times; unclosed comments make it quadratic.
	budgetPerByte = 64
	budgetBase    = 1 << 20
	// arenaBytes holds the parse of about 100 KB of source.
	arenaBytes = 8 << 20
)

var installArena = sync.OnceFunc(func() { C.arena_install() })

// spareArenas holds C memory. Go would clear all of an arena, where most parses touch only its start.
var spareArenas = make(chan unsafe.Pointer, runtime.GOMAXPROCS(0))

func takeArena() unsafe.Pointer {
	select {
	case arena := <-spareArenas:
		return arena
	default:
		return C.malloc(arenaBytes)
	}
}

func giveBack(arena unsafe.Pointer) {
	select {
	case spareArenas <- arena:
	default:
		C.free(arena)
	}
}

// Grammar is one tree-sitter language. Its tables are read on first use, to keep start-up short.
type Grammar struct {
	load func() *sitter.Language

	once          sync.Once
	pointer       unsafe.Pointer
	kinds, fields []string
	// comments tells, by symbol, the kinds of comment.
	comments []bool
}

func (g *Grammar) prepare() {
	installArena()
	language := g.load()
	// The binding keeps the C pointer in an unexported field.
	g.pointer = reflect.ValueOf(language).Elem().FieldByName("ptr").UnsafePointer()
	for symbol := range language.SymbolCount() {
		g.kinds = append(g.kinds, language.SymbolName(sitter.Symbol(symbol)))
		g.comments = append(g.comments, strings.HasSuffix(g.kinds[symbol], "comment"))
	}
	g.fields = []string{""}
	for field := range int(C.flat_field_count(g.pointer)) {
		g.fields = append(g.fields, language.FieldName(field+1))
	}
}

// Parse reads source. Syntax errors give ERROR nodes; the error is for a limit met.
func (g *Grammar) Parse(source string) (*Tree, error) {
	g.once.Do(g.prepare)
	arena := takeArena()
	defer giveBack(arena)
	flat := C.flat_parse(g.pointer, (*C.char)(unsafe.Pointer(unsafe.StringData(source))), C.uint32_t(len(source)),
		C.uint64_t(len(source))*budgetPerByte+budgetBase, maxDepth,
		arena, arenaBytes)
	defer C.free(unsafe.Pointer(flat.nodes))
	switch flat.status {
	case C.FLAT_OK:
		nodes := unsafe.Slice((*record)(unsafe.Pointer(flat.nodes)), flat.count)
		records := append(*spareRecords.Get().(*[]record), nodes...)
		return &Tree{Source: source, HasError: flat.has_error != 0, grammar: g, records: records}, nil
	case C.FLAT_OVER_BUDGET:
		return nil, fmt.Errorf("the parser read it more than %d times over", budgetPerByte)
	case C.FLAT_TOO_DEEP:
		return nil, fmt.Errorf("nested deeper than %d levels", maxDepth)
	}
	return nil, errors.New("the parser gave up")
}
