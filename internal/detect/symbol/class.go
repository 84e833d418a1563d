package symbol

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// loadingEnds end the names of the attributes, keys and functions that load the class which they are given.
var loadingEnds = strings.Fields(`class classname class-name resulttype parametertype oftype javatype typehandler
	forname controller uses`)

// className reads the full name of a class, as the languages with namespaces write it: org.shop.Gate$Inner,
// Shop\Gate::open, "Shop.Gate, Assembly", and a route's Gate@open.
func (r *reader) className(text fact.Node, name string) {
	language := text.File().Language
	if language.IsCode() && language.Traits().Modules != fact.Namespaces {
		return
	}
	name, _, _ = strings.Cut(strings.TrimLeft(name, `\@`), ", ")
	if !isDotted(name, `.\:$@`) || name == strings.ToLower(name) {
		return
	}
	holders, search, certainty := holdersOf(text), FullName, IfFound
	if strings.Contains(name, "@") || strings.Contains(name, "::") && !strings.Contains(name, `\`) {
		search = nameEnd
	}
	switch isKey := text.Role() == fact.Key; {
	case slices.ContainsFunc(holders, listsExceptions), isKey && !strings.Contains(name, `\`):
		return
	case text.File().Test && search != nameEnd, search == nameEnd && language.IsCode() && language.Traits().Sigil == "":
		// A test's strings are mostly messages that it expects.
		return
	case !isKey && len(holders) > 0 && lex.EndsWith(holders[0], loadingEnds...):
		certainty = Required
	}
	r.add(strings.NewReplacer("$", ".", "@", ".").Replace(name), text.At(), search, certainty)
}

func (x *index) findClass(site resource.Site) (resource.Verdict, fact.Node) {
	search := Search(site.Scope)
	find := func(name string) []fact.Node {
		return x.classesNamed(name, func(class fact.Node) bool {
			full := fullName(class)
			endsSo := search == nameEnd && strings.HasSuffix("."+full, "."+name)
			fits := endsSo || full == name && strings.Contains(name, ".")
			return fits && class.Traits().Modules == fact.Namespaces
		})
	}
	if classes := find(site.Name); len(classes) > 0 {
		return live(fullName(classes[0]), classes[0])
	}
	owner, last := cutLast(site.Name)
	var verdict resource.Verdict
	for _, class := range find(owner) {
		found, definition := x.findClassMember(class, last, search)
		if verdict = found; found.State != resource.Unknown {
			return found, definition
		}
	}
	// Kotlin makes a class of each file, and generators add classes to our packages under these suffixes.
	isGenerated := lex.EndsWith(last, "Kt", "Impl", "_", "Grpc", "Proto")
	if verdict.State == resource.Open && x.packages()[owner] && isCapital(last) && !isGenerated {
		verdict.State = resource.Unknown
	}
	return verdict, fact.Node{}
}

// plainBases are the ends of the names of libraries' bases that bring no member which a string would name.
var plainBases = strings.Fields(`Routing.Controller AbstractController AuthorizesRequests ValidatesRequests
	DispatchesJobs CodeIgniter.Controller Serializable Cloneable Comparable`)

func (x *index) findClassMember(class fact.Node, member string, search Search) (resource.Verdict, fact.Node) {
	l, names := x.lineageOf(class), []string{member}
	if search == property && member != "" {
		names = append(names, "set"+strings.ToUpper(member[:1])+member[1:])
	}
	if definition := named(l.members, names...); definition.OK() {
		return live(joined(fullName(class), member), definition)
	}
	bringsMembers := func(base string) bool { return !lex.EndsWith(base, plainBases...) }
	if class.File().Partial || named(l.members, "__call").OK() || slices.ContainsFunc(l.outside, bringsMembers) {
		return provided()
	}
	return missing(fullName(class), member, l.members)
}
