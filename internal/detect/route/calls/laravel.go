package calls

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/detect/route/pattern"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// resource registers the routes of Route::resource and its kin.
func (t *tracer) resource(s step) {
	names := t.In(s.frame, s.call.Arg(0))
	paths := mount.Paths(t.Evaluator, names)
	if names.Kind == resolve.Map {
		paths = nil
		for _, entry := range t.Entries(names) {
			paths = append(paths, mount.Paths(t.Evaluator, entry.Key)...)
		}
	}
	kind := strings.ToLower(s.call.CallName())
	for _, name := range paths {
		at, cut := name.At(s.call, s.frame), strings.LastIndexByte(name.Text, '/')+1
		// "photos.comments" is /photos/{photo}/comments.
		folder, nested := name.Text[:cut], name.Text[cut:]
		name.Text = folder + strings.ReplaceAll(nested, ".", "/{id}/")
		collection := s.on.Under(s.forms(name)...)
		if hasOption(s, "shallow") {
			name.Text = folder + nested[strings.LastIndexByte(nested, '.')+1:]
		}
		member := s.on.Under(s.forms(name)...)
		if !strings.Contains(kind, "singleton") {
			member = member.Under("/" + pattern.Parameter)
		}
		for _, action := range mount.ResourceActions {
			if t.hasAction(s, kind, action.Laravel) {
				t.found.Add(action.Route(collection, member, action.Laravel, at))
			}
		}
	}
}

func hasOption(s step, name string) bool {
	return s.call.Arg(2).Entry(name).OK() || slices.ContainsFunc(later(s.call), func(n fact.Node) bool { return n.CallName() == name })
}

// hasAction tells whether a resource of a kind keeps one of the conventional actions.
func (t *tracer) hasAction(s step, kind, action string) bool {
	if strings.HasPrefix(kind, "api") && (action == "create" || action == "edit") {
		return false
	}
	if strings.Contains(kind, "singleton") && action != "show" && action != "edit" && action != "update" {
		if action == "index" || !hasOption(s, "creatable") && (action != "destroy" || !hasOption(s, "destroyable")) {
			return false
		}
	}
	only, except := t.Strings(t.In(s.frame, s.call.Arg(2).Entry("only"))), t.Strings(t.In(s.frame, s.call.Arg(2).Entry("except")))
	for _, call := range later(s.call) {
		for argument := range call.Args() {
			switch listed := t.Strings(t.In(s.frame, argument)); call.CallName() {
			case "only":
				only = append(only, listed...)
			case "except":
				except = append(except, listed...)
			}
		}
	}
	return (len(only) == 0 || slices.Contains(only, action)) && !slices.Contains(except, action)
}

// includedFiles mounts each PHP file of routes where it is required.
func (t *tracer) includedFiles(file *fact.File) {
	if strings.HasSuffix("/"+strings.ToLower(file.Path), "/routes/api.php") {
		api := mount.Place{}.Under("/api")
		t.found.Edges = append(t.found.Edges, mount.Edge{Child: file.Root(), Parent: api, At: file.Root().At(), Fallback: true})
	}
	if !strings.Contains(strings.ToLower(file.Path), "route") && !strings.Contains(file.Source, "Route::") {
		return
	}
	for call := range file.Root().Below(fact.Call) {
		if name := strings.TrimSuffix(call.CallName(), "_once"); name != "require" && name != "include" {
			continue
		}
		named := call.Arg(0)
		if named.Kind() == fact.Call {
			named = named.Arg(0)
		}
		if included := t.fileNamed(t.Eval(named), call); included != nil {
			parent := mount.Place{Router: call, Lexical: true}
			t.found.Edges = append(t.found.Edges, mount.Edge{Child: included.Root(), Parent: parent, At: call.At()})
		}
	}
}

// fileNamed returns the nearest PHP file whose path ends as a text does, or nil.
func (t *tracer) fileNamed(text *resolve.Value, from fact.Node) *fact.File {
	leaves := text.Leaves()
	if len(leaves) == 0 || !strings.HasSuffix(leaves[len(leaves)-1].Text, ".php") {
		return nil
	}
	ending := path.Clean("/" + leaves[len(leaves)-1].Text)
	var files []*fact.File
	var paths []string
	for _, file := range t.Files() {
		if strings.HasSuffix("/"+file.Path, ending) && file != from.File() {
			files, paths = append(files, file), append(paths, file.Path)
		}
	}
	if beside := slices.Index(paths, path.Join(path.Dir(from.File().Path), leaves[len(leaves)-1].Text)); beside >= 0 {
		return files[beside]
	}
	if nearest := mount.Nearest(from.File().Path, paths); nearest >= 0 {
		return files[nearest]
	}
	return nil
}
