package symbol

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/detect/command"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// A setting, key or function whose name ends in one of importingEnds imports what it is given. With one of moduleEnds
// it is likely to.
var (
	importingEnds = strings.Fields(`middleware backends _backend class classes installed_apps urlconf _application
		context_processors exception_handler _storage _adapter _runner _validators () import_string import_module
		settings_module scripts entry-points entry_points`)
	moduleEnds = strings.Fields(`apps module modules imports include patch autodiscover_tasks from_object backend engine
		handler plugins pipelines middlewares libraries builtins enqueue func app`)
)

func (r *reader) pythonText(text fact.Node, name string, isData bool) {
	if !isData && text.File().Language != fact.Python {
		return
	}
	at := text.At()
	if before, target, isEntryPoint := strings.Cut(name, "="); isEntryPoint && !strings.Contains(before, ":") {
		target = strings.TrimSpace(target)
		name, at = target, at.Plus(strings.LastIndex(name, target))
	}
	if !isDotted(name, ".:") || strings.Count(name, ":") > 1 {
		return
	}
	holders := holdersOf(text)
	if text.Role() == fact.Key {
		// A key is a logger's or a task's name, but for Scrapy's components.
		isEntry := text.Parent().Kind() == fact.Pair && len(holders) > 1
		if !isEntry || !lex.EndsWith(holders[1], "pipelines", "middlewares") {
			return
		}
		holders = holders[1:]
	}
	endsWith := func(ends []string) bool {
		return slices.ContainsFunc(holders, func(holder string) bool { return lex.EndsWith(holder, ends...) })
	}
	_, last := cutLast(name)
	m := Mention{Name: name, At: at, Search: modulePath, mayBeModule: endsWith(importingEnds) || endsWith(moduleEnds)}
	switch {
	case slices.ContainsFunc(holders, listsExceptions):
		return
	case len(holders) > 0 && strings.HasSuffix(holders[0], "_model"):
		m.Search = modelName
	case endsWith(importingEnds) && !text.File().Test && (!isData || strings.Contains(name, ":")):
		m.Certainty = Required
	case !m.mayBeModule && strings.Count(name, ".") == 1 && !isCapital(last) && !strings.Contains(name, ":"):
		// Two plain words are as likely an event or a key.
		return
	}
	r.mentions = append(r.mentions, m)
}

// pythonCalls reads the relations of Django and SQLAlchemy, which name a class that may not be defined yet.
func (r *reader) pythonCalls(file *fact.File) {
	if file.Language != fact.Python {
		return
	}
	for call := range file.Root().Below(fact.Call) {
		if !lex.Among(call.CallName(), "ForeignKey OneToOneField ManyToManyField relationship get_model") {
			continue
		}
		for _, class := range []fact.Node{call.Arg(0), call.Entry("to"), call.Entry("through")} {
			if _, last := cutLast(class.Name()); class.Kind() == fact.Literal && isCapital(last) {
				r.add(class.Name(), class.At(), modelName, IfFound)
			}
		}
	}
}

func (r *reader) pythonCommand(c command.Command) {
	add := func(word command.Word, certainty Certainty) {
		if isDotted(word.Text, ".:") {
			r.mentions = append(r.mentions, Mention{word.Text, word.At, modulePath, certainty, true})
		}
	}
	served, _ := c.From("gunicorn uvicorn hypercorn daphne granian waitress-serve uwsgi arq taskiq faststream")
	for _, word := range served {
		if strings.Contains(word.Text, ":") {
			add(word, Required)
		}
	}
	options := "--settings DJANGO_SETTINGS_MODULE FLASK_APP"
	if _, isPython := c.From("python python3 coverage"); isPython {
		options += " -m"
	}
	if _, takesApp := c.From("celery flask"); takesApp {
		options += " -A --app"
	}
	for _, word := range command.Option(c.Words, options) {
		add(word, IfFound)
	}
}

// ModuleNames returns the dotted names that a Python file may be imported by: from above its outermost package, and
// from each folder further up.
func ModuleNames(scan *detect.Scan, file string) (names []string) {
	parts := strings.Split(strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), "/__init__"), "/")
	for first := len(parts) - 1; first >= 0; first-- {
		_, inPackage := slices.BinarySearch(scan.Paths, path.Join(path.Join(parts[:first]...), "__init__.py"))
		if !inPackage || first == 0 || len(names) > 0 {
			names = append(names, strings.Join(parts[first:], "."))
		}
	}
	return names
}

// findInModule follows a dotted path through packages, into a module and its classes.
func (x *index) findInModule(site resource.Site) (resource.Verdict, fact.Node) {
	from, parts := &fact.File{Path: site.At.File.Path, Language: fact.Python}, strings.Split(site.Name, ".")
	for end := len(parts); end > 0; end-- {
		name := strings.Join(parts[:end], ".")
		module := x.scan.Projects.Import(from, name)
		switch {
		case module == nil:
			continue
		case len(module.Paths) == 0 && end == len(parts):
			return provided()
		case len(module.Paths) == 0:
			// Any installed package may have the name of a folder that is no package.
			return resource.Verdict{}, fact.Node{}
		}
		file := x.scan.FileAt(module.Paths[0])
		if end == len(parts) {
			return live(site.Name, file.Root())
		}
		verdict, definition := x.findMember(file, name, parts[end:], map[*fact.File]bool{})
		if verdict.State == resource.Unknown && x.isUnread(file, parts[end]) {
			return provided()
		}
		return verdict, definition
	}
	return resource.Verdict{}, fact.Node{}
}

// isUnread tells whether a package has a module that gives no facts: an empty one, or one of a single machine.
func (x *index) isUnread(inPackage *fact.File, module string) bool {
	stem := path.Join(path.Dir(inPackage.Path), module)
	i, _ := slices.BinarySearch(x.scan.Paths, stem+".")
	isListed := i < len(x.scan.Paths) && lex.StartsWith(x.scan.Paths[i], stem+".", stem+"/")
	return isListed || walk.Ignored(x.scan.Tree, walk.Options{}, stem+".py")
}

func (x *index) findMember(
	file *fact.File, owner string, parts []string, seen map[*fact.File]bool,
) (resource.Verdict, fact.Node) {
	seen[file] = true
	members := membersOf(file.Root())
	if definition := named(members, parts[0]); definition.OK() {
		return x.findAttribute(definition, joined(owner, parts[0]), parts[1:])
	}
	if file.Partial || named(members, "__getattr__").OK() || file.Root().Mentions("globals") {
		return provided()
	}
	for _, wildcard := range members {
		if wildcard.Kind() != fact.Import || wildcard.Name() != "*" {
			continue
		}
		module := x.scan.Projects.Import(file, wildcard.Kid(fact.Source).Name())
		if module == nil || len(module.Paths) == 0 {
			return provided()
		}
		if other := x.scan.FileAt(module.Paths[0]); !seen[other] {
			if verdict, definition := x.findMember(other, owner, parts, seen); verdict.State != resource.Unknown {
				return verdict, definition
			}
		}
	}
	return missing(owner, parts[0], members)
}

// findAttribute goes on into a class. What an import or a variable holds is not followed, so the name ends there.
func (x *index) findAttribute(definition fact.Node, name string, parts []string) (resource.Verdict, fact.Node) {
	if len(parts) == 0 || definition.Kind() != fact.Class {
		return live(name, definition)
	}
	l := x.lineageOf(definition)
	if member := named(l.members, parts[0]); member.OK() {
		return live(joined(name, parts[0]), member)
	}
	if len(l.outside) > 0 {
		return provided()
	}
	return missing(name, parts[0], l.members)
}

// findModel finds a class by its name, after an application's label if it has one.
func (x *index) findModel(site resource.Site) (resource.Verdict, fact.Node) {
	label, last := cutLast(site.Name)
	classes := x.classesNamed(last, func(class fact.Node) bool {
		file := class.File()
		isInApp := label == "" || strings.Contains("/"+file.Path, "/"+strings.ReplaceAll(label, ".", "/"))
		return file.Language == fact.Python && class.Name() == last && isInApp && (!file.Test || site.At.File.Test)
	})
	if len(classes) == 0 {
		return resource.Verdict{}, fact.Node{}
	}
	return live(site.Name, classes[0])
}
