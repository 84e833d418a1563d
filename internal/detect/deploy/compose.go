package deploy

import (
	"cmp"
	"os"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// composeFile is one compose file, with the entries of the .env beside it, which fill in its variables.
type composeFile struct {
	*reader
	file   *fact.File
	folder string
	dotenv map[string]Entry
}

func (r *reader) readCompose(files []*fact.File) {
	for _, file := range files {
		c := r.compose(file)
		for pair := range c.definitions().Kids(fact.Item) {
			r.services = append(r.services, c.service(pair.Kid(fact.Key), pair.Kid(fact.Value)))
		}
	}
}

func (r *reader) compose(file *fact.File) composeFile {
	c := composeFile{r, file, path.Dir(file.Path), map[string]Entry{}}
	for _, entry := range r.inFile[r.FileAt(path.Join(c.folder, ".env"))] {
		entry.Value = c.expand(entry.Value)
		c.dotenv[entry.Name] = entry
	}
	return c
}

func (c composeFile) definitions() fact.Node { return c.file.Root().Kid(fact.Body).Entry("services") }

// maxValue bounds a value whose variables are filled in, since each line of an env file can double the one before.
const maxValue = 2 << 10

// expand fills in $NAME, ${NAME} and ${NAME:-default}.
func (c composeFile) expand(text string) string {
	text = os.Expand(text, func(reference string) string {
		name, fallback, hasFallback := strings.Cut(reference, "-")
		name, _, _ = strings.Cut(strings.TrimSuffix(name, ":"), ":?")
		if entry, isSet := c.dotenv[name]; isSet {
			return entry.Value
		} else if hasFallback {
			return fallback
		}
		return resource.Hole
	})
	return text[:min(len(text), maxValue)]
}

func (c composeFile) text(n fact.Node) string { return c.expand(textOf(n)) }

func (c composeFile) service(key, definition fact.Node) *Service {
	s := &Service{Name: key.Name(), At: key.At(), Group: "compose " + c.folder, Hosts: []string{key.Name()}}
	aliases := []fact.Node{definition.Entry("container_name"), definition.Entry("hostname")}
	for network := range definition.Entry("networks").Kids(fact.Item) {
		aliases = append(aliases, itemsOf(network.Kid(fact.Value).Entry("aliases"))...)
	}
	for _, alias := range aliases {
		if host := c.text(alias); host != "" {
			s.Hosts = append(s.Hosts, host)
		}
	}
	for seen := (map[fact.Node]bool{}); definition.OK() && !seen[definition]; {
		seen[definition] = true
		c.add(s, definition)
		c, definition = c.extended(s, definition.Entry("extends"))
	}
	return s
}

// add takes in a service's definition, or one that it extends.
func (c composeFile) add(s *Service, definition fact.Node) {
	s.image = cmp.Or(s.image, c.text(definition.Entry("image")))
	if build := definition.Entry("build"); build.OK() && s.Folder == "" {
		context := path.Join(c.folder, cmp.Or(c.text(build), c.text(build.Entry("context"))))
		dockerfile := path.Join(context, cmp.Or(c.text(build.Entry("dockerfile")), "Dockerfile"))
		s.Folder = c.builtFrom(context, dockerfile, s.Name, c.text(build.Entry("target")))
	}
	for _, entry := range c.entriesIn(definition) {
		if entry.Value == "" {
			entry.Value = "${" + entry.Name + "}"
		}
		entry.From = c.dotenv[strings.Trim(entry.Value, "${}")].At
		entry.Value = c.expand(entry.Value)
		s.Entries = append(s.Entries, entry)
	}
	for _, item := range itemsOf(definition.Entry("env_file")) {
		file := c.FileAt(path.Join(c.folder, cmp.Or(c.text(item), c.text(item.Entry("path")))))
		if file == nil {
			s.Unseen++
		}
		for _, entry := range c.inFile[file] {
			entry.Value = c.expand(entry.Value)
			s.Entries = append(s.Entries, entry)
		}
	}
}

// extended returns the definition that a service extends, and its file.
func (c composeFile) extended(s *Service, extends fact.Node) (composeFile, fact.Node) {
	if other := c.text(extends.Entry("file")); other != "" {
		file := c.FileAt(path.Join(c.folder, other))
		if file == nil {
			s.Unseen++
			return c, fact.Node{}
		}
		c = c.compose(file)
	}
	return c, c.definitions().Entry(cmp.Or(textOf(extends), textOf(extends.Entry("service"))))
}
