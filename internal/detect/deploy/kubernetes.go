package deploy

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// cluster is the manifests of one chart, or all those outside charts, since an overlay may patch any of them.
type cluster struct {
	*reader
	group string
	// sources holds the definitions of each ConfigMap and Secret by its name, and fronts the Services.
	sources map[string][]fact.Node
	fronts  []fact.Node
	// templates holds a chart's named templates.
	templates map[string]fact.Node
}

const plainManifests = "kubernetes"

func (r *reader) readKubernetes(files []*fact.File) {
	groups, members := byGroup(files, r.clusterOf)
	for _, group := range groups {
		c := &cluster{reader: r, group: group, sources: map[string][]fact.Node{}, templates: map[string]fact.Node{}}
		var services []*Service
		for _, file := range members[group] {
			c.index(file)
		}
		for _, file := range members[group] {
			for document := range file.Root().Kids(fact.Body) {
				services = append(services, c.containers(document)...)
			}
		}
		if group != plainManifests {
			// A chart fills its containers from values and templates in more ways than can be followed.
			r.shareLoose(services, members[group])
		}
		r.services = append(r.services, services...)
	}
}

// clusterOf returns the group of a chart's file or of a manifest, and "" for any other file.
func (r *reader) clusterOf(file *fact.File) string {
	if file.Language != fact.YAML && file.Language != fact.JSON {
		return ""
	}
	for folder := path.Dir(file.Path); ; folder = path.Dir(folder) {
		if _, isChart := slices.BinarySearch(r.Paths, path.Join(folder, "Chart.yaml")); isChart {
			return "helm " + folder
		} else if folder == "." {
			break
		}
	}
	for document := range file.Root().Kids(fact.Body) {
		if document.Entry("apiVersion").OK() || stemOf(file) == "kustomization" {
			return plainManifests
		}
	}
	return ""
}

func (c *cluster) index(file *fact.File) {
	for document := range file.Root().Kids(fact.Body) {
		switch kind := textOf(document.Entry("kind")); {
		case document.Kind() == fact.Func:
			c.templates[document.Name()] = document
		case kind == "Service":
			c.fronts = append(c.fronts, document)
		case kind == "ConfigMap" || kind == "Secret":
			name := textOf(document.Entry("metadata").Entry("name"))
			c.sources[name] = append(c.sources[name], document)
		}
		generators := slices.Concat(
			itemsOf(document.Entry("configMapGenerator")),
			itemsOf(document.Entry("secretGenerator")),
		)
		for _, generator := range generators {
			name := textOf(generator.Entry("name"))
			c.sources[name] = append(c.sources[name], generator)
		}
	}
}

func (c *cluster) containers(document fact.Node) (services []*Service) {
	for pair := range document.Below(fact.Pair) {
		if key := pair.Kid(fact.Key).Name(); key != "containers" && key != "initContainers" {
			continue
		}
		for container := range pair.Kid(fact.Value).Kids(fact.Item) {
			if container.Kind() == fact.Map {
				services = append(services, c.service(document, container))
			}
		}
	}
	return services
}

func (c *cluster) service(workload, container fact.Node) *Service {
	file, name := workload.File(), workload.Entry("metadata").Entry("name")
	s := &Service{
		Name: cmp.Or(
			plainText(name, container.Entry("name")),
			c.templateName(file),
		),
		At:    container.At(),
		Group: c.group,
		image: textOf(container.Entry("image")),
		hints: []string{textOf(container.Entry("name")), textOf(name)},
	}
	if name.OK() {
		s.At = name.At()
	}
	if isFirst := container.Parent().Kid(
		fact.Item,
	) == container; isFirst &&
		container.Parent().Parent().Kid(fact.Key).Name() == "containers" {
		s.Hosts = c.hostsOf(workload)
	} else {
		s.Name += "/" + cmp.Or(plainText(container.Entry("name")), "sidecar")
		s.hints = s.hints[:1]
	}
	for _, entry := range c.entriesIn(container) {
		s.Entries = append(s.Entries, c.withSource(entry))
	}
	for _, from := range itemsOf(container.Entry("envFrom")) {
		entries, isWhole := c.entriesOf(
			textOf(cmp.Or(from.Entry("configMapRef"), from.Entry("secretRef")).Entry("name")),
		)
		if !isWhole {
			s.Unseen++
		}
		for _, entry := range entries {
			entry.Name = textOf(from.Entry("prefix")) + entry.Name
			s.Entries = append(s.Entries, entry)
		}
	}
	c.addTemplates(s, file.Root(), map[string]bool{})
	return s
}

// templateName names a workload whose name a chart computes: after its file, or else after the folder or chart.
func (c *cluster) templateName(file *fact.File) string {
	name := strings.Trim(strings.NewReplacer("deployment", "", "statefulset", "").Replace(stemOf(file)), "-_")
	folder := path.Dir(file.Path)
	if path.Base(folder) == "templates" {
		folder = path.Dir(folder)
	}
	return cmp.Or(name, path.Base(folder))
}

// hostsOf returns the names of the Services that select a workload's pods.
func (c *cluster) hostsOf(workload fact.Node) (hosts []string) {
	labels := cmp.Or(workload.Entry("spec").Entry("template"), workload).Entry("metadata").Entry("labels")
	for _, front := range c.fronts {
		wanted := slices.Collect(front.Entry("spec").Entry("selector").Kids(fact.Item))
		differs := func(label fact.Node) bool {
			return plainText(labels.Entry(label.Kid(fact.Key).Name())) != textOf(label.Kid(fact.Value))
		}
		if len(wanted) > 0 && !slices.ContainsFunc(wanted, differs) {
			hosts = append(hosts, textOf(front.Entry("metadata").Entry("name")))
		}
	}
	return hosts
}

// entriesOf returns the entries of a ConfigMap or Secret, and whether they are known to be all.
func (c *cluster) entriesOf(name string) (entries []Entry, isWhole bool) {
	isWhole = len(c.sources[name]) > 0 && !strings.Contains(name, resource.Hole)
	for _, source := range c.sources[name] {
		entries = append(entries, c.entriesIn(source)...)
		for _, item := range slices.Concat(itemsOf(source.Entry("envs")), itemsOf(source.Entry("env"))) {
			file := c.FileAt(path.Join(path.Dir(source.File().Path), textOf(item)))
			entries, isWhole = append(entries, c.inFile[file]...), isWhole && file != nil
		}
	}
	return entries, isWhole
}

// withSource follows an entry's valueFrom to the key of a ConfigMap or Secret.
func (c *cluster) withSource(entry Entry) Entry {
	from := entry.At.Node().Enclosing(fact.Map).Entry("valueFrom")
	reference := cmp.Or(from.Entry("configMapKeyRef"), from.Entry("secretKeyRef"))
	if !reference.OK() {
		return entry
	}
	name, key := textOf(reference.Entry("name")), textOf(reference.Entry("key"))
	for _, source := range c.sources[name] {
		if value := cmp.Or(source.Entry("data").Entry(key), source.Entry("stringData").Entry(key)); value.OK() {
			entry.Value, entry.From = textOf(value), value.Parent().Kid(fact.Key).At()
			return entry
		}
	}
	generated, _ := c.entriesOf(name)
	if i := slices.IndexFunc(generated, func(e Entry) bool { return e.Name == key }); i >= 0 {
		entry.Value, entry.From = generated[i].Value, generated[i].At
	}
	return entry
}

// addTemplates gives a service the entries of each named template that its file includes, and of those that they do.
func (c *cluster) addTemplates(s *Service, holder fact.Node, seen map[string]bool) {
	if len(c.templates) == 0 {
		return
	}
	for name := range holder.File().Root().Below(fact.Literal) {
		// The tags that stand between lines lie apart from the documents, so only their place says whose they are.
		isInside := holder.Span().Start <= name.At().Offset && name.At().Offset < holder.Span().End
		if template := c.templates[name.Name()]; isInside && template.OK() && !seen[name.Name()] {
			seen[name.Name()] = true
			s.Entries = append(s.Entries, c.entriesIn(template)...)
			c.addTemplates(s, template, seen)
		}
	}
}
