package framework

import (
	"cmp"
	"maps"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/shadowscan/shadowscan/internal/budget"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// properties holds the paths of the settings files of Spring, Quarkus and Micronaut, by their project's folder.
type properties map[string][]string

func findProperties(scan *detect.Scan) properties {
	p := properties{}
	for _, file := range scan.Files {
		isDescriptor := path.Base(file.Path) == "web.xml" && !file.Test
		if isApplicationSettings(file) || isDropwizardSettings(file) || isDescriptor {
			folder := scan.Projects.Of(file.Path).Dir
			p[folder] = append(p[folder], file.Path)
		}
	}
	inherited := properties{}
	for _, m := range scan.Projects.Manifests() {
		if m.Ecosystem == manifest.Maven && p[m.Dir] == nil {
			inherited[m.Dir] = p.ofOnlyDependent(scan, cmp.Or(m.Name, path.Base(m.Dir)))
		}
	}
	maps.Copy(p, inherited)
	return p
}

// ofOnlyDependent returns the settings of the application that holds a module's controllers, if just one does.
func (p properties) ofOnlyDependent(scan *detect.Scan, module string) (found []string) {
	artifact := module[strings.LastIndexByte(module, ':')+1:]
	for _, files := range p {
		if scan.Projects.Of(files[0]).Uses(artifact) {
			if found != nil {
				return nil
			}
			found = files
		}
	}
	return found
}

func isDropwizardSettings(file *fact.File) bool {
	server := file.Root().Kid(fact.Body).Entry("server")
	return !file.Test && (server.Entry("applicationContextPath").OK() || server.Entry("rootPath").OK())
}

func isApplicationSettings(file *fact.File) bool {
	name := path.Base(file.Path)
	stem := strings.TrimSuffix(name, path.Ext(name))
	isData := file.Language == fact.YAML || file.Language == fact.Properties
	return isData && !file.Test && (stem == "application" || stem == "microprofile-config")
}

// settings is the default profile of one application.
type settings struct {
	*resolve.Evaluator
	documents []fact.Node
	// known holds the keys that were sought, since each route asks for the same few.
	known map[string]fact.Node
}

// of returns the settings of a file's project.
func (p properties) of(e *resolve.Evaluator, file *fact.File) settings {
	s := settings{Evaluator: e, known: map[string]fact.Node{}}
	for _, name := range p[e.Projects.Of(file.Path).Dir] {
		for document := range e.FileAt(name).Root().Kids(fact.Body) {
			isForProfile := settingIn(document, "spring.config.activate.on-profile").OK() ||
				settingIn(document, "spring.profiles").Kind() == fact.Literal
			if !isForProfile {
				s.documents = append(s.documents, document)
			}
		}
	}
	return s
}

// node returns the value of a setting, or the zero Node.
func (s settings) node(key string) fact.Node {
	value, isKnown := s.known[key]
	if !isKnown {
		value = s.find(key)
		s.known[key] = value
	}
	return value
}

func (s settings) find(key string) fact.Node {
	// A packaged Quarkus application runs under the profile "prod".
	for _, profile := range []string{"%prod.", ""} {
		for _, document := range s.documents {
			if value := settingIn(document, profile+key); value.OK() {
				return value
			}
		}
	}
	return fact.Node{}
}

// first returns the value of the first of some settings that is set, with its placeholders filled in.
func (s settings) first(keys ...string) string {
	for _, key := range keys {
		if value, ok := s.node(key).Constant(); ok {
			return s.expand(value)
		}
	}
	return ""
}

// settingIn finds a dotted key, however a file divides it between its levels.
func settingIn(holder fact.Node, key string) fact.Node {
	key = relaxed(key)
	for entry := range holder.Kids(fact.Item) {
		written := entry.Kid(fact.Key).Name()
		if !mayStart(key, written) {
			continue
		}
		name, value := relaxed(written), entry.Kid(fact.Value)
		if name == key {
			return value
		}
		if rest, ok := strings.CutPrefix(key, name+"."); ok {
			if found := settingIn(value, rest); found.OK() {
				return found
			}
		}
	}
	return fact.Node{}
}

// mayStart tells cheaply whether a relaxed key can start with a name as written.
func mayStart(key, written string) bool {
	if key == "" || written == "" || written[0] == '-' || written[0] >= utf8.RuneSelf {
		return true
	}
	return key[0]|0x20 == written[0]|0x20
}

// relaxed makes context-path and contextPath one key.
func relaxed(key string) string { return strings.ToLower(strings.ReplaceAll(key, "-", "")) }

// Settings that refer to each other can double a text at each level.
var expansionLimit = budget.Limit{Max: 100, What: "placeholders in one path"}

// expand replaces each ${key} or ${key:default}. An unknown one reads as a parameter, or at the start as nothing.
func (s settings) expand(text string) string {
	for count := 1; ; count++ {
		start, end := placeholderIn(text)
		if start < 0 {
			return text
		}
		key, fallback, hasFallback := strings.Cut(text[start+len("${"):end-len("}")], ":")
		setting := s.node(key)
		value, ok := setting.Constant()
		switch {
		case ok && s.Allows(expansionLimit, count, setting.At()):
		case hasFallback:
			value = fallback
		case start > 0:
			value = pattern.Parameter
		default:
			value = ""
		}
		text = text[:start] + value + text[end:]
	}
}

// placeholderIn returns where the first whole ${...} of a text stands, or -1.
func placeholderIn(text string) (start, end int) {
	start = strings.Index(text, "${")
	for at, depth := start+1, 0; start >= 0 && at < len(text); at++ {
		switch text[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return start, at + 1
			}
		}
	}
	return -1, -1
}
