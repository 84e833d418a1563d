package source

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// sniffed is how much of a file's start tells text from binary data.
const sniffed = 8 << 10

// Decode returns a file's text as UTF-8 without a byte order mark, and false for a binary file.
func Decode(data []byte) (string, bool) {
	var text string
	switch order := byteOrder(data); {
	case order != nil:
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		text = string(utf16.Decode(units))
	case utf8.Valid(data):
		text = string(data)
	default:
		text = fromLegacy(data)
	}
	text = strings.TrimPrefix(text, "\uFEFF")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	// Source code may hold a stray NUL in a string.
	head := text[:min(len(text), sniffed)]
	return text, strings.Count(head, "\x00") <= min(len(head)/200, 2)
}

// byteOrder recognises UTF-16 by its mark, or by the zero bytes of its first two characters.
func byteOrder(data []byte) binary.ByteOrder {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return binary.BigEndian
	case len(data) < 4 || len(data)%2 != 0:
	case data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return binary.LittleEndian
	case data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
		return binary.BigEndian
	}
	return nil
}

// fromLegacy reads each byte that is no UTF-8 as Windows-1252, which holds Latin-1, so that mixed files come out right.
func fromLegacy(data []byte) string {
	var text strings.Builder
	for len(data) > 0 {
		char, size := utf8.DecodeRune(data)
		if size == 1 {
			char = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(char)
		data = data[size:]
	}
	return text.String()
}
