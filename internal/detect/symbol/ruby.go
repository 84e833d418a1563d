package symbol

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/inflect"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// callOfConstant matches the start of a line of Ruby that a scheduler runs: Report.send_all.
var callOfConstant = regexp.MustCompile(`^[A-Z]\w*(::[A-Z]\w*)*\.[a-z_]\w*[!?]?`)

func (r *reader) rubyText(text fact.Node, name string, isData bool) {
	if !isData && text.File().Language != fact.Ruby || !isCapital(strings.TrimPrefix(name, "::")) {
		return
	}
	holder := text.Parent()
	if holder.Kind() == fact.Text {
		holder = holder.Parent()
	}
	key := holder.Kid(fact.Key).Name()
	switch isConstant := isDotted(name, ":"); {
	case text.Role() == fact.Key:
		// sidekiq-scheduler takes a schedule's name for its class.
		if entry := holder.Kid(fact.Value); isConstant && isSchedule(entry) && !entry.Entry("class").OK() {
			r.add(name, text.At(), Constant, IfFound)
		}
	case key == "command" && isSchedule(holder.Parent()), holder.CallName() == "runner":
		if call := callOfConstant.FindString(name); call != "" {
			r.add(strings.TrimSuffix(call, ".new"), text.At(), Constant, IfFound)
		}
	case !isConstant:
	case key == "class_name" && !isData, lex.Among(key, "class klass") && isSchedule(holder.Parent()):
		r.add(name, text.At(), Constant, Required)
	case lex.Among(key, "source_type job_class job worker") || lex.EndsWith(key, "_class", "class_name"),
		holder.Name() == "constantize", holder.CallName() == "const_get",
		holder.Kind() == fact.Assign && lex.EndsWith(holder.Kid(fact.Target).Name(), "class", "_controller", "mailer"):
		r.add(name, text.At(), Constant, IfFound)
	}
}

func isSchedule(entry fact.Node) bool {
	return entry.Entry("cron").OK() || entry.Entry("every").OK() || entry.Entry("schedule").OK()
}

// rubyCalls reads the associations that take their class from their own name.
func (r *reader) rubyCalls(file *fact.File) {
	if file.Language != fact.Ruby || !strings.Contains(file.Path, "models/") {
		return
	}
	for call := range file.Root().Below(fact.Call) {
		macro, name := call.CallName(), call.Arg(0)
		isAssociation := lex.Among(macro, "belongs_to has_one has_many has_and_belongs_to_many")
		if !isAssociation || !name.Has(fact.Symbol) || namesOtherClass(call) {
			continue
		}
		class := name.Name()
		if strings.HasSuffix(macro, "many") {
			class = inflect.Singular(class)
		}
		r.add(Camelize(class), name.At(), Constant, Implied)
	}
}

// namesOtherClass tells an association whose options may give it another class, also those of a with_options around it.
func namesOtherClass(association fact.Node) bool {
	for call := association; call.OK(); call = call.Enclosing(fact.Call) {
		for option := range call.Kids(fact.Arg) {
			isOther := lex.Among(option.Kid(fact.Key).Name(), "class_name through polymorphic anonymous_class")
			if isOther || option.Kind() == fact.Spread {
				return true
			}
		}
	}
	return false
}

// Camelize returns the constant of a path: Admin.UserNotes for admin/user_notes.
func Camelize(name string) string {
	var constant strings.Builder
	for i, part := range strings.Split(strings.Trim(name, "/"), "/") {
		if i > 0 {
			constant.WriteByte('.')
		}
		for word := range strings.FieldsFuncSeq(part, func(c rune) bool { return c == '_' }) {
			constant.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return constant.String()
}

func isRubyConstant(n fact.Node) bool {
	return n.Kind() == fact.Var && n.File().Language == fact.Ruby && isCapital(n.Name())
}

// findConstant seeks a class from the use outwards. Case does not count, since an application may have acronyms.
func (x *index) findConstant(site resource.Site) (resource.Verdict, fact.Node) {
	name, method := cutLast(site.Name)
	if isCapital(method) {
		name, method = site.Name, ""
	}
	lexical := site.At.Node().Enclosing(fact.Class).Qualified()
	for scope := lexical; ; scope, _ = cutLast(scope) {
		classes := x.classesNamed(name, func(class fact.Node) bool {
			isVisible := class.File().Language == fact.Ruby && (!class.File().Test || site.At.File.Test)
			return isVisible && folded(class.Qualified()) == folded(joined(scope, name))
		})
		// A class that only holds others here is defined in another file.
		slices.SortStableFunc(classes, func(a, b fact.Node) int { return rankOfPart(a) - rankOfPart(b) })
		switch {
		case len(classes) > 0 && method == "":
			return live(classes[0].Qualified(), classes[0])
		case len(classes) > 0:
			return x.findMethod(classes[0], method, Search(site.Scope) == Action)
		case scope == "":
			return x.missingConstant(site, name, lexical), fact.Node{}
		}
	}
}

func rankOfPart(class fact.Node) int {
	if folded(strings.TrimSuffix(path.Base(class.File().Path), ".rb")) == folded(class.Name()) {
		return 0
	}
	return 1
}

// missingConstant says whether a class that the repository lacks may be a gem's, or a concern's neighbour.
func (x *index) missingConstant(site resource.Site, name, lexical string) resource.Verdict {
	first, _, isNested := strings.Cut(name, ".")
	outermost, _, _ := strings.Cut(lexical, ".")
	project := x.scan.Projects.Of(site.At.File.Path)
	isRuby := func(class fact.Node) bool { return class.File().Language == fact.Ruby }
	isOfGem := project.HasDependencyLike(first) || project.HasDependencyLike(outermost) ||
		isNested && len(x.classesNamed(first, isRuby)) == 0
	// An engine's routes leave out its module, and a concern's names are sought from the class that includes it.
	isElsewhere := slices.ContainsFunc(x.classesNamed(name, isRuby), func(class fact.Node) bool {
		return strings.HasSuffix(folded(class.Qualified()), "."+folded(name))
	})
	if isOfGem || isElsewhere || !project.Uses("rails") {
		return resource.Verdict{}
	}
	return resource.Verdict{State: resource.Unknown}
}

func (x *index) findMethod(class fact.Node, method string, isAction bool) (resource.Verdict, fact.Node) {
	l, name := x.lineageOf(class), joined(class.Qualified(), method)
	if definition := named(l.members, method); definition.OK() {
		return live(name, definition)
	}
	for _, ancestor := range l.classes {
		if view := x.viewOf(ancestor, method); isAction && view != nil {
			verdict, _ := live(name, class)
			verdict.Cause = fact.Place{File: view}
			return verdict, class
		}
		if mayDefine(ancestor, method) {
			return provided()
		}
	}
	bringsActions := func(base string) bool {
		return strings.Contains(base, "Controller") && !lex.StartsWith(base, "ActionController.", "AbstractController.")
	}
	if isAction && slices.ContainsFunc(l.outside, bringsActions) {
		return provided()
	}
	return missing(class.Qualified(), method, l.members)
}

// viewOf returns the template that serves a controller's action without a method, or nil.
func (x *index) viewOf(controller fact.Node, action string) *fact.File {
	app, name, _ := strings.Cut(controller.File().Path, "controllers/")
	stem := app + "views/" + strings.TrimSuffix(name, "_controller.rb") + "/" + casing.Snake(action) + "."
	i, _ := slices.BinarySearch(x.scan.Paths, stem)
	if i < len(x.scan.Paths) && strings.HasPrefix(x.scan.Paths[i], stem) {
		return x.scan.FileAt(x.scan.Paths[i])
	}
	return nil
}

// mayDefine tells whether a class may get a method in another way than by def at its top: a scope, an alias, a block.
func mayDefine(class fact.Node, method string) bool {
	for n := range class.All() {
		switch name := n.CallName(); {
		case n.Kind() == fact.Func && (n.Name() == method || lex.Among(n.Name(), "method_missing action_missing")):
			return true
		case name == "define_method" && n.Arg(0).Kind() != fact.Literal:
			return true
		case lex.Among(name, "scope alias alias_method define_method delegate") && n.Arg(0).Name() == method:
			return true
		}
	}
	return false
}
