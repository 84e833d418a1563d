package deploy

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// stockImages are those of servers that applications run beside them.
const stockImages = `postgres postgresql postgis pgvector timescaledb pgbouncer mysql mariadb mongo mongodb redis valkey
	memcached rabbitmq kafka cp-kafka zookeeper cp-zookeeper nats elasticsearch opensearch kibana meilisearch typesense
	clickhouse clickhouse-server cassandra influxdb minio localstack nginx caddy traefik haproxy envoy httpd keycloak
	mailhog mailpit maildev mailcatcher prometheus alertmanager grafana loki tempo jaeger all-in-one zipkin flagd
	opentelemetry-collector opentelemetry-collector-contrib adminer pgadmin4 phpmyadmin busybox alpine`

// findCode gives each service that no build section places the folder of its code: that of its namesake or of its
// image's builder, the one that it is named after, or else the one that reads its variables.
func (r *reader) findCode(sites []resource.Site) {
	if len(r.services) == 0 {
		return
	}
	projects, readers := r.projectFolders(), r.readersOf(sites)
	for _, s := range r.services {
		if s.Folder != "" || s.image == "" {
			continue
		}
		if s.Folder = r.folderOfFirst(func(other *Service) bool { return other.image == s.image }); s.Folder == "" {
			s.Stock = lex.Among(imageName(s.image), stockImages)
		}
	}
	for _, s := range r.services {
		if s.Folder == "" && !s.Stock && s.image != "" {
			s.Folder = NamedAfter(projects, slices.Concat([]string{imageName(s.image), s.Name}, s.hints))
		}
	}
	for _, s := range r.services {
		isNamesake := func(other *Service) bool { return other.Group == s.Group && other.Name == s.Name }
		if s.Folder != "" || s.Stock {
			continue
		}
		s.Stock = s.image == "" &&
			slices.ContainsFunc(r.services, func(o *Service) bool { return o.Stock && isNamesake(o) })
		if s.Folder = r.folderOfFirst(isNamesake); s.Folder == "" && !s.Stock {
			s.Folder = NamedAfter(projects, []string{s.Name})
		}
		if s.Folder == "" && !s.Stock {
			s.Folder = readerOf(s, readers)
			s.Guessed = s.Folder != ""
		}
	}
}

// folderOfFirst returns the folder of the first service that fits and whose folder is no guess.
func (r *reader) folderOfFirst(fits func(*Service) bool) string {
	for _, s := range r.services {
		if s.Folder != "" && !s.Guessed && fits(s) {
			return s.Folder
		}
	}
	return ""
}

// imageName returns an image without its registry, owner and tag.
func imageName(image string) string {
	image, _, _ = strings.Cut(image, "@")
	name, _, _ := strings.Cut(path.Base(image), ":")
	return name
}

func isProgram(file *fact.File) bool {
	return (file.Language.IsCode() || file.Language == fact.Other) && !file.Language.Traits().Commands && !file.Test
}

// hasCode tells whether a folder holds a program's source, at any depth.
func (r *reader) hasCode(folder string) bool {
	prefix := strings.TrimPrefix(folder+"/", "./")
	byPath := func(file *fact.File, prefix string) int { return strings.Compare(file.Path, prefix) }
	first, _ := slices.BinarySearchFunc(r.Files, prefix, byPath)
	for _, file := range r.Files[first:] {
		if !strings.HasPrefix(file.Path, prefix) || isProgram(file) {
			return strings.HasPrefix(file.Path, prefix)
		}
	}
	return false
}

// projectFolders returns the folders below the root that have code, and a manifest or a Dockerfile.
func (r *reader) projectFolders() []string {
	if r.projects == nil {
		folders := map[string]bool{}
		for _, file := range r.Files {
			if folder := r.Projects.Service(file.Path); folder != "" && isProgram(file) {
				folders[folder] = true
			}
		}
		r.projects = slices.AppendSeq([]string{}, maps.Keys(folders))
		slices.Sort(r.projects)
	}
	return r.projects
}

// builtFrom returns the folder of the code that an image is built from. A monorepo builds each from its root, and
// keeps the Dockerfile beside the service's code or names it after that.
func (r *reader) builtFrom(context, dockerfile string, names ...string) string {
	if folder := path.Dir(dockerfile); folder != context && isBelow(folder, context) && r.hasCode(folder) {
		return folder
	}
	inside := slices.DeleteFunc(
		slices.Clone(r.projectFolders()),
		func(folder string) bool { return !isBelow(folder, context) },
	)
	names = append(names, strings.ReplaceAll(path.Base(dockerfile), "Dockerfile", ""), path.Base(path.Dir(dockerfile)))
	if folder := NamedAfter(inside, names); folder != "" && !r.runsOwnCode(context) {
		return folder
	}
	if folder := path.Dir(dockerfile); folder != context && !r.copiesCode(context, dockerfile) {
		// A proxy or a broker with its settings, and no code of the repository.
		return folder
	}
	if _, isListed := slices.BinarySearch(r.Paths, dockerfile); r.hasCode(context) || isListed {
		return context
	}
	return ""
}

// copiesCode tells whether a Dockerfile may take source files from its context.
func (r *reader) copiesCode(context, dockerfile string) bool {
	file := r.FileAt(dockerfile)
	if file == nil {
		return true
	}
	for instruction := range file.Root().Kids(fact.Body) {
		if !lex.Among(instruction.CallName(), "COPY ADD") {
			continue
		}
		words := strings.Fields(textOf(instruction.Arg(0)))
		for _, source := range words[:max(len(words)-1, 0)] {
			if strings.HasPrefix(source, "--") || strings.Contains(source, "://") {
				continue
			}
			source = path.Join(context, strings.Trim(source, `[",`))
			copied := r.FileAt(source)
			isBuilt := lex.ContainsAny(source, "*", "$", "dist", "target", "build", "bin")
			if isBuilt || r.hasCode(source) || copied != nil && isProgram(copied) {
				return true
			}
		}
	}
	return false
}

// runsOwnCode tells a folder that is a program itself from one that only gathers projects. A service named "web" is
// then that program, whose folder web holds no more than its pages.
func (r *reader) runsOwnCode(folder string) bool {
	own, all := 0, 0
	for _, file := range r.Files {
		if isProgram(file) && isBelow(file.Path, folder) {
			if all++; cmp.Or(r.Projects.Service(file.Path), ".") == folder {
				own++
			}
		}
	}
	return own*ownShare > all
}

// ownShare says that a folder is a program if more than one in so many of the source files below it are its own.
const ownShare = 5

func isBelow(name, folder string) bool {
	return folder == "." || strings.HasPrefix(name, folder+"/")
}

// plainName spells Basket.API, basket-api and basket_service alike.
func plainName(name string) string {
	name = catalog.FoldedSpelling.Key(lex.Without(strings.ReplaceAll(name, resource.Hole, ""), "."))
	for _, suffix := range []string{"service", "svc", "api"} {
		name = cmp.Or(strings.TrimSuffix(name, suffix), name)
	}
	return name
}

// NamedAfter returns the one folder that has the first of some names, or whose name is their last word or the reverse.
func NamedAfter(folders, names []string) string {
	isSame := func(folder, name string) bool { return plainName(folder) == plainName(name) }
	isPrefixed := func(folder, name string) bool {
		return lex.EndsWith(name, "-"+folder, "_"+folder) || lex.EndsWith(folder, "-"+name, "_"+name)
	}
	for _, fits := range []func(folder, name string) bool{isSame, isPrefixed} {
		for _, name := range names {
			differs := func(folder string) bool { return name == "" || !fits(path.Base(folder), name) }
			if found := slices.DeleteFunc(slices.Clone(folders), differs); len(found) == 1 {
				return found[0]
			}
		}
	}
	return ""
}

// readersOf returns the folders whose code reads each variable.
func (r *reader) readersOf(sites []resource.Site) map[string][]string {
	readers := map[string][]string{}
	for _, site := range sites {
		if site.Kind != resource.Env || !IsRun(r.settings, site) {
			continue
		}
		if folder := cmp.Or(r.Projects.Service(site.At.File.Path), "."); !slices.Contains(readers[site.Name], folder) {
			readers[site.Name] = append(readers[site.Name], folder)
		}
	}
	return readers
}

// readerOf returns the folder that reads more of a service's own variables than any other does, and at least half.
func readerOf(s *Service, readers map[string][]string) string {
	counts, all := map[string]int{}, 0
	for _, entry := range s.Entries {
		if !setting.IsAmbient(entry.Name) && !setting.IsReadByLibrary(entry.Name) {
			all++
			for _, folder := range readers[entry.Name] {
				counts[folder]++
			}
		}
	}
	ranked := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return counts[b] - counts[a] })
	if len(ranked) == 0 || 2*counts[ranked[0]] < all || len(ranked) > 1 && counts[ranked[1]] == counts[ranked[0]] {
		return ""
	}
	return ranked[0]
}

// IsRun tells whether a site reads a setting in what a service runs, rather than in a test, a tool or a deployment.
func IsRun(settings *setting.Result, site resource.Site) bool {
	file := site.At.File
	if role := settings.RoleOf(
		file,
	); !settings.IsRead(site) || !site.IsLive() ||
		role != setting.Unrelated && role != setting.Settings {
		return false
	}
	if file.Language.Traits().Commands {
		return lex.ContainsAny(path.Base(file.Path), "entrypoint", "start")
	}
	for folder := range strings.SplitSeq(path.Dir(file.Path), "/") {
		if lex.Among(folder, "scripts script tools hack docs examples ci e2e") || len(folder) > 1 && folder[0] == '.' {
			return false
		}
	}
	return true
}
