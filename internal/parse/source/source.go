// Package source turns a file's bytes into its facts: it chooses the reader, decodes the text and masks the secrets.
package source

import (
	"fmt"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/parse/format"
	"github.com/shadowscan/shadowscan/internal/parse/lang/csharp"
	"github.com/shadowscan/shadowscan/internal/parse/lang/golang"
	"github.com/shadowscan/shadowscan/internal/parse/lang/java"
	"github.com/shadowscan/shadowscan/internal/parse/lang/javascript"
	"github.com/shadowscan/shadowscan/internal/parse/lang/kotlin"
	"github.com/shadowscan/shadowscan/internal/parse/lang/notebook"
	"github.com/shadowscan/shadowscan/internal/parse/lang/other"
	"github.com/shadowscan/shadowscan/internal/parse/lang/php"
	"github.com/shadowscan/shadowscan/internal/parse/lang/python"
	"github.com/shadowscan/shadowscan/internal/parse/lang/ruby"
	"github.com/shadowscan/shadowscan/internal/parse/lang/rust"
	"github.com/shadowscan/shadowscan/internal/parse/lang/shell"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
)

// The limits. Real files of each kind stay well below them.
const (
	// maxSQL is larger than maxText because schemas come as dumps, and SQL needs no tree. Nor do a notebook's images.
	maxSQL  = 20 << 20
	maxText = 4 << 20
	maxLine = 1 << 20
	// maxSQLLine has room for the long INSERTs of a dump.
	maxSQLLine = 8 << 20
	// maxBrackets is far enough above fact.MaxDepth that stray brackets in strings and comments do not reach it.
	maxBrackets = 5 * fact.MaxDepth
	// maxData is the size from which JSON, YAML or XML is taken for data, unless it describes an API or a schema.
	maxData = 256 << 10
)

var readers = map[fact.Language]func(*fact.File) error{
	fact.Go:         golang.Read,
	fact.Python:     python.Read,
	fact.JavaScript: javascript.Read,
	fact.TypeScript: javascript.Read,
	fact.Java:       java.Read,
	fact.Kotlin:     kotlin.Read,
	fact.CSharp:     csharp.Read,
	fact.Ruby:       ruby.Read,
	fact.PHP:        php.Read,
	fact.Rust:       rust.Read,
	fact.Shell:      shell.Read,
	fact.Other:      other.Read,
	fact.Prisma:     format.Prisma,
	fact.Proto:      format.Proto,
	fact.GraphQL:    format.GraphQL,
	fact.LookML:     format.LookML,
	fact.Terraform:  format.Terraform,
	fact.Procfile:   format.Procfile,
	fact.Template:   format.Template,
	fact.Dotenv:     format.Dotenv,
	fact.YAML:       format.YAML,
	fact.JSON:       format.JSON,
	fact.TOML:       format.TOML,
	fact.Properties: format.Properties,
	fact.XML:        format.XML,
	fact.Dockerfile: format.Dockerfile,
	fact.Makefile:   format.Makefile,
}

// readerOf returns the reader of a file, or nil. Translations come in the format that their ending says.
func readerOf(file *fact.File) func(*fact.File) error {
	if file.Language == fact.Translations {
		return readers[fact.ByEnding(strings.ToLower(path.Ext(file.Path)))]
	}
	if notebook.Is(file.Path) {
		return notebook.Read
	}
	return readers[file.Language]
}

// Wanted tells by its name whether a file may be one that Read reads.
func Wanted(entry walk.Entry) bool {
	return entry.Size > 0 && (languageOf(entry.Path) != "" || mayBeScript(entry))
}

// TooLarge returns the error that Read gives for a file of this size, so that it need not be loaded.
func TooLarge(entry walk.Entry) error {
	limit := int64(maxText)
	if languageOf(entry.Path) == fact.SQL || notebook.Is(entry.Path) {
		limit = maxSQL
	}
	if entry.Size > limit {
		return fmt.Errorf("larger than %d MB", limit>>20)
	}
	return nil
}

// Read returns the facts of a file, or nil for one that is not read: binary, minified, or data that is no settings.
// The text of an error is the reason why the file is skipped.
func Read(entry walk.Entry, data []byte) (file *fact.File, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			file, err = nil, fmt.Errorf("the reader failed, which is a fault of shadowscan: %v", cause)
		}
	}()
	entry.Size = int64(len(data))
	if err := TooLarge(entry); err != nil {
		return nil, err
	}
	text, ok := Decode(data)
	language := languageOf(entry.Path)
	if mayBeScript(entry) && language == "" || language == fact.Dotenv && strings.HasPrefix(text, "#!") {
		language = interpreterOf(text)
	}
	if !ok || language == "" {
		return nil, nil
	}
	if read, err := admit(entry.Path, language, text); !read {
		return nil, err
	}
	file = &fact.File{Path: entry.Path, Language: language, Test: entry.Test}
	file.Generated = isGenerated(entry.Path, language, text)
	mask(file, text)
	if read := readerOf(file); read != nil {
		if err := read(file); err != nil {
			return nil, err
		}
	}
	return file, nil
}

// admit tells whether a text is read, and for one that a limit keeps out, which.
func admit(name string, language fact.Language, text string) (bool, error) {
	longest, inLongLines := lineLengths(text)
	limit := maxLine
	if language == fact.SQL || notebook.Is(name) {
		limit = maxSQLLine
	}
	switch {
	case isReport(language, text), isModelCopy(name, text):
		return false, nil
	case longest > limit:
		return false, fmt.Errorf("has a line longer than %d MB", limit>>20)
	case isNestedTooDeep(language, text):
		return false, fact.ErrTooDeep
	case language == fact.JavaScript && inLongLines*10 > len(text)*7 && isDense(text), isLibrary(name, language, text):
		return false, nil
	case language == fact.JSON || language == fact.YAML || language == fact.XML:
		return !isData(name, language, text), nil
	}
	return true, nil
}

// lineLengths returns the length of the longest line, and how much of the text stands in lines that nobody types.
func lineLengths(text string) (longest, inLongLines int) {
	for line := range strings.Lines(text) {
		longest = max(longest, len(line))
		if len(line) > 500 {
			inLongLines += len(line)
		}
	}
	return longest, inLongLines
}

// isDense tells minified code, whose statements have no space between them, from code with a long string.
func isDense(text string) bool {
	return strings.Count(text, ";")+strings.Count(text, ",")+strings.Count(text, "(") > strings.Count(text, " ")
}

// isNestedTooDeep finds brackets that nest beyond the limit, before the file can pass for minified code or data and
// go unreported. It counts those in strings too, which in real files never lean so far to one side.
func isNestedTooDeep(language fact.Language, text string) bool {
	opened := strings.Count(text, "(") + strings.Count(text, "[") + strings.Count(text, "{") + strings.Count(text, "<")
	if language == fact.Template || opened < maxBrackets {
		return false
	}
	depth := 0
	for i := 0; i < len(text) && depth < maxBrackets; i++ {
		switch c := text[i]; {
		case language != fact.XML && (c == '(' || c == '[' || c == '{'),
			language == fact.XML && c == '<' && i+1 < len(text) && text[i+1] >= 'A':
			depth++
		case language != fact.XML && (c == ')' || c == ']' || c == '}'),
			language == fact.XML && (strings.HasPrefix(text[i:], "</") || strings.HasPrefix(text[i:], "/>")):
			depth = max(depth-1, 0)
		}
	}
	return depth == maxBrackets
}
