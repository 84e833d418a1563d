package lsp

import (
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/shadowscan/shadowscan/internal/ask/rename"
	"github.com/shadowscan/shadowscan/internal/engine"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// The protocol counts lines from 0, and columns in UTF-16 units.

// offsetIn returns the offset of a position in a text. One past the end of a line, or of the text, is that end.
func offsetIn(text string, at protocol.Position) (offset int) {
	for range at.Line {
		length := strings.IndexByte(text[offset:], '\n')
		if length < 0 {
			return len(text)
		}
		offset += length + 1
	}
	units := 0
	for i, r := range text[offset:] {
		if units >= int(at.Character) || r == '\n' || r == '\r' {
			return offset + i
		}
		units += utf16.RuneLen(r)
	}
	return len(text)
}

func positionOf(file *fact.File, offset int) protocol.Position {
	offset = min(offset, len(file.Source))
	line, units := file.Line(offset), 0
	for _, r := range file.Source[min(file.LineSpan(line).Start, offset):offset] {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: uint32(line - 1), Character: uint32(units)}
}

func rangeOf(file *fact.File, span fact.Span) protocol.Range {
	return protocol.Range{Start: positionOf(file, span.Start), End: positionOf(file, span.End)}
}

// offsetOf takes a line and a column as a report gives them.
func offsetOf(file *fact.File, line, column int) int {
	span := file.LineSpan(line)
	for i := range file.Source[span.Start:span.End] {
		if column--; column <= 0 {
			return span.Start + i
		}
	}
	return span.End
}

// extentOf returns the text that spells a site's name, which is empty for a file that is itself the declaration.
func extentOf(site resource.Site) fact.Span {
	if site.IsWholeFile() {
		return fact.Span{}
	}
	return rename.Extent(site.Kind, site.At)
}

// fileAt returns a blank for a file that gave no facts.
func fileAt(scan *engine.Result, path string) *fact.File {
	if file := fact.Find(scan.Scan.Files, path); file != nil {
		return file
	}
	if sites := resource.SitesIn(scan.Sites, path); len(sites) > 0 {
		return sites[0].At.File
	}
	return &fact.File{Path: path}
}

func (s *server) locationOf(site resource.Site) protocol.Location {
	return protocol.Location{
		URI:   s.documents.addressOf(site.At.File.Path),
		Range: rangeOf(site.At.File, extentOf(site)),
	}
}
