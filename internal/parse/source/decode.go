package source

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sniffed is how much of a file's start tells text from binary data.
const sniffed = 8 << 10

// Decode returns a file's text as UTF-8 without a byte order mark, and false for a binary file.
func Decode(data []byte) (string, bool) {
	text, _, err := transform.String(unicode.BOMOverride(unmarkedEncoding(data).NewDecoder()), string(data))
	// After a UTF-8 mark the decoder lets stray bytes through.
	if !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	// Source code may hold a stray NUL in a string.
	head := text[:min(len(text), sniffed)]
	return text, err == nil && strings.Count(head, "\x00") <= min(len(head)/200, 2)
}

// EncodeLike returns a piece of text as the file with some bytes would hold it.
func EncodeLike(data []byte, text string) []byte {
	used := unmarkedEncoding(data)
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		used = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		used = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	encoded, _ := encoding.ReplaceUnsupported(used.NewEncoder()).Bytes([]byte(text))
	return encoded
}

// unmarkedEncoding returns the encoding of a file that has no byte order mark.
func unmarkedEncoding(data []byte) encoding.Encoding {
	mayBeUTF16 := len(data) >= 4 && len(data)%2 == 0
	switch {
	case mayBeUTF16 && data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case mayBeUTF16 && data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return encoding.Nop
	}
	if sound := bytes.ToValidUTF8(data, nil); utf8.RuneCount(sound) < len(sound) {
		// The file is UTF-8 with a stray byte.
		return unicode.UTF8
	}
	return charmap.Windows1252
}
