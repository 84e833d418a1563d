package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/shadowscan/shadowscan/internal/text/near"
)

// Bounds on a settings file, far above any that a person writes. Aliases count each time they are used.
const (
	maxBytes  = 1 << 20
	maxValues = 100_000
)

// Load reads the settings file at the top of a tree. Without one it returns the defaults.
func Load(tree fs.FS, rules []string) (Settings, error) {
	info, err := fs.Lstat(tree, FileName)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Default(), nil
	case err != nil:
		return Settings{}, err
	case !info.Mode().IsRegular():
		return Settings{}, fmt.Errorf("%s is not a plain file; replace it with one", FileName)
	case info.Size() > maxBytes:
		return Settings{}, fmt.Errorf("%s is larger than 1 MB; shorten it", FileName)
	}
	data, err := fs.ReadFile(tree, FileName)
	if err != nil {
		return Settings{}, err
	}
	return Parse(data, rules)
}

// Parse reads a settings file over the defaults, given the ids of all rules.
// It rejects what it does not know, with the line and the nearest name.
func Parse(data []byte, rules []string) (Settings, error) {
	settings := Default()
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var document, second yaml.Node
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return settings, nil
	} else if err != nil {
		return Settings{}, syntaxError(err)
	}
	if err := decoder.Decode(&second); err == nil {
		return Settings{}, errorAt(&second, "a second document starts here; join it with the first")
	} else if !errors.Is(err, io.EOF) {
		return Settings{}, syntaxError(err)
	}
	c := checker{rules: rules, kinds: kindsIn(&document)}
	if err := c.check(document.Content[0], reflect.TypeFor[Settings](), "the file", ""); err != nil {
		return Settings{}, err
	}
	if err := document.Decode(&settings); err != nil {
		return Settings{}, syntaxError(err)
	}
	return settings, nil
}

func syntaxError(err error) error {
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	text = strings.TrimSpace(strings.TrimPrefix(text, "unmarshal errors:"))
	// The library leaves out the line when it is the first.
	if !strings.HasPrefix(text, "line ") && !strings.Contains(text, "anchor") {
		text = "line 1: " + text
	}
	if strings.Contains(text, "alphabetic or numeric character") || strings.Contains(text, "unknown anchor") {
		text += ` (a pattern that starts with * needs quotes: "*.js")`
	}
	if rest, ok := strings.CutPrefix(text, "line "); ok {
		return fmt.Errorf("%s:%s", FileName, rest)
	}
	return fmt.Errorf("%s: %s", FileName, text)
}

func errorAt(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", FileName, node.Line, fmt.Sprintf(format, args...))
}

// checker holds a YAML tree against the Go type that it will be decoded into.
// The library's strict mode would do, but for its messages, which speak of Go types and offer no name.
type checker struct {
	rules, kinds []string
	values       int
}

func (c *checker) check(node *yaml.Node, want reflect.Type, key, is string) error {
	if c.values++; c.values > maxValues {
		return errorAt(node, "more than %d values; shorten the file", maxValues)
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	switch {
	case node.ShortTag() == "!!null" && is != "level" && is != "name":
		return nil
	case want == reflect.TypeFor[Patterns]() && node.Kind == yaml.ScalarNode:
		return c.check(node, want.Elem(), key, is)
	case want.Kind() == reflect.Slice:
		return c.checkList(node, want.Elem(), key, is)
	case want.Kind() == reflect.Map:
		return c.checkRules(node, key)
	case want.Kind() == reflect.Struct && is == "":
		return c.checkFields(node, want, key)
	case node.Kind != yaml.ScalarNode:
		return errorAt(node, "%s takes a single value", key)
	}
	if err := cmp.Or(checkValue(node, want.Kind(), is), c.checkKind(node.Value, is)); err != nil {
		return errorAt(node, "%s: %v", key, err)
	}
	return nil
}

func (c *checker) checkList(node *yaml.Node, item reflect.Type, key, is string) error {
	if node.ShortTag() == "!!null" {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return errorAt(node, `%s takes a list; put each entry on a line of its own, after "- "`, key)
	}
	for _, child := range node.Content {
		if child.ShortTag() == "!!null" {
			return errorAt(child, "%s has an empty entry; fill it in or remove it", key)
		}
		if err := c.check(child, item, key, is); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkRules(node *yaml.Node, key string) error {
	if node.ShortTag() == "!!null" {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		return errorAt(node, `%s takes lines such as "raw-sql: low"`, key)
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if err := near.Check("rule", pair[0].Value, c.rules); err != nil {
			return errorAt(pair[0], "%v", err)
		}
		if err := c.check(pair[1], reflect.TypeFor[string](), pair[0].Value, "level"); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkFields(node *yaml.Node, want reflect.Type, key string) error {
	fields := map[string]reflect.StructField{}
	for field := range want.Fields() {
		fields[field.Tag.Get("yaml")] = field
	}
	names := slices.Sorted(maps.Keys(fields))
	if node.Kind != yaml.MappingNode {
		return errorAt(node, `%s takes "key: value" lines; the keys are %s`, key, strings.Join(names, ", "))
	}
	given := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		name := pair[0].Value
		if err := near.Check("key", name, names); err != nil {
			return errorAt(pair[0], "%v", err)
		}
		given[name] = pair[1].ShortTag() != "!!null"
		if err := c.check(pair[1], fields[name].Type, name, fields[name].Tag.Get("is")); err != nil {
			return err
		}
	}
	for _, name := range names {
		if fields[name].Tag.Get("required") != "" && !given[name] {
			return errorAt(node, "this entry of %s needs %q", key, name)
		}
	}
	return nil
}

// choices holds the words that each check of that name allows.
var choices = map[string][]string{
	"risk":      {"high", "medium", "low"},
	"level":     {"high", "medium", "low", "off"},
	"threshold": {"high", "medium", "low", "none"},
	"access":    {"read", "write", "call", "declare"},
}

func checkValue(node *yaml.Node, kind reflect.Kind, is string) error {
	value := node.Value
	number, notNumber := strconv.Atoi(value)
	switch {
	case choices[is] != nil:
		return near.Check("value", value, choices[is])
	case kind == reflect.Bool && node.Decode(new(bool)) != nil:
		return fmt.Errorf("%q is neither true nor false", value)
	case kind == reflect.Int && (notNumber != nil || number < 0 || node.ShortTag() != "!!int"):
		return fmt.Errorf("%q is not a whole number of 0 or more", value)
	case is == "argument" && notNumber == nil && number < 1:
		return errors.New("arguments count from 1")
	case is != "" && value == "":
		return errors.New("the value is empty")
	case is == "pattern" && strings.HasPrefix(value, "!"):
		return fmt.Errorf(`%q: a pattern cannot start with "!"; list the paths that it should match`, value)
	case is == "pattern" && !doublestar.ValidatePattern(value):
		return fmt.Errorf("%q is not a valid pattern; close its brackets and braces", value)
	case is == "host" && !isHost(value):
		return fmt.Errorf(`%q is not a host; write it as api.stripe.com or "*.stripe.com"`, value)
	}
	return nil
}
