package catalog

import (
	"maps"
	"slices"
	"strings"
)

// Route says that a call registers, groups or mounts routes. In a Row it describes a function or an annotation, and
// in a Router a method.
type Route struct {
	// Names lists the methods that an entry of Router.Methods describes.
	Names []string    `yaml:"names"`
	Does  RouteAction `yaml:"does"`

	// Path is the path or prefix; Default stands in where it is not passed. Optional says that the call may start
	// with its other arguments instead, and Syntax overrides the router's.
	Path     *Argument `yaml:"path"`
	Default  string    `yaml:"default"`
	Optional bool      `yaml:"optional"`
	Syntax   string    `yaml:"syntax"`
	// NameFirst says that a name may stand before the path, and Localized that a map gives a path for each locale.
	NameFirst bool `yaml:"name_first"`
	Localized bool `yaml:"localized"`
	// CommonName marks a method that other libraries have too, so that on a guessed router it needs a known path.
	CommonName bool `yaml:"common_name"`

	// Handler is what serves the route. If absent, that is the annotated definition, the Class or the last argument.
	Handler *Argument `yaml:"handler"`
	// Name is the name by which code asks for the route's URL. Scope goes before the names of the routes below.
	Name  *Argument `yaml:"name"`
	Scope *Argument `yaml:"scope"`
	// Brings is the pattern of the names that a Child which cannot be followed may have.
	Brings string `yaml:"brings"`

	// Method is the HTTP method, or "callee" for the one that the callee's name holds; any, if absent.
	// MethodFrom overrides it, and so does a Class that has functions named for methods.
	Method     string    `yaml:"method"`
	MethodFrom *Argument `yaml:"method_from"`
	Class      *Argument `yaml:"class"`

	// Child is what goes under the path: a router, a list, a file, or with Blocks a function that registers routes.
	Child  *Argument `yaml:"child"`
	Blocks bool      `yaml:"blocks"`
	// Parent is the router that takes the new one, or the receiver, under it.
	Parent *Argument `yaml:"parent"`
	// Keeps says that the Child sees the whole path, so that it gains no prefix.
	Keeps bool `yaml:"keeps"`
	// Replaces says that the path and the scope take the place of the Child's own.
	Replaces bool `yaml:"replaces"`
	// Middleware says that a Child which is no router may serve nothing at all.
	Middleware bool `yaml:"middleware"`

	// Part marks a router that serves nothing until it is mounted.
	Part bool `yaml:"part"`
	// Leaf marks a router that stands for one path, so that its methods name none. With Subtree, it stands for all
	// paths below as well.
	Leaf    bool `yaml:"leaf"`
	Subtree bool `yaml:"subtree"`
	// Annotation limits the entry to annotations and decorators, and Block to calls that take a block.
	Annotation bool `yaml:"annotation"`
	Block      bool `yaml:"block"`

	// Router describes the library's routers. One row of a library has it.
	Router *Router `yaml:"router"`
}

// RouteAction is what a call does to a router.
type RouteAction string

// The actions of calls.
const (
	// MakesRouter gives a new router, whose own prefix is the Path.
	MakesRouter RouteAction = "make"
	// NestsRouter gives a new router for what belongs to one item of the Parent's collection at the Path.
	NestsRouter RouteAction = "nest"
	// Groups gives the router under a prefix, and runs any block there.
	Groups RouteAction = "group"
	// Serves registers a handler, unless the Child is a router.
	Serves RouteAction = "serve"
	// Mounts puts the Child under the Path. With no Child that can be followed, anything below may be served.
	Mounts RouteAction = "mount"
	// Rebases sets the router's own prefix.
	Rebases RouteAction = "rebase"
	// NamesRoute gives its Name to the route or group that is registered in the same chain of calls.
	NamesRoute RouteAction = "name"
	// ServesResource and ServesViewSet register conventional routes, which the framework's own code lists.
	ServesResource RouteAction = "resource"
	ServesViewSet  RouteAction = "viewset"
)

// The actions of annotations, and of the calls that configure annotated classes.
const (
	// MapsAction gives a function its path or method, or a class its prefix.
	MapsAction RouteAction = "action"
	// MarksClient says that a class calls the routes that it names. With a Path, it maps a controller that
	// implements the class too.
	MarksClient RouteAction = "client"
	// Configures is read by the framework's own code.
	Configures RouteAction = "configure"
)

// Router describes the routers of one library.
type Router struct {
	// Syntax is how paths spell their parameters; see package pattern.
	Syntax string `yaml:"syntax"`
	// Types are the origins of routers, besides the calls that make one.
	Types []string `yaml:"types"`
	// Guess lists the names, in lower case, that mean a router where nothing else is known; "*" is any receiver.
	Guess []string `yaml:"guess"`
	// Lexical says that a registration belongs to the block, function or file around it.
	Lexical bool `yaml:"lexical"`
	// Glued says that no slash is put between a prefix and a path.
	Glued bool `yaml:"glued"`
	// Whole says that the router matches whole paths wherever it is mounted.
	Whole   bool `yaml:"whole"`
	AnyCase bool `yaml:"any_case"`

	// Views lists the members through which a router shows itself, and Exits the methods that do not give it back.
	Views []string `yaml:"views"`
	Exits []string `yaml:"exits"`
	// Exports lists the members of a module that are mounted when the module is.
	Exports []string `yaml:"exports"`
	// Callable lists the methods that make an object a handler.
	Callable []string `yaml:"callable"`
	// NeedsHandler says that a call with only a path registers nothing.
	NeedsHandler bool `yaml:"needs_handler"`
	// RepeatsPath says that a registration without a path takes that of the call before it in its chain.
	RepeatsPath bool `yaml:"repeats_path"`
	// BindsSelf says that a block without parameters has its router as its own object.
	BindsSelf bool `yaml:"binds_self"`
	// PathAnnotations lists the annotations that give a class a path, where a type argument stands for one.
	PathAnnotations []string `yaml:"path_annotations"`
	// Overloaded is the type on which a repository may define its own functions with the names of the library's.
	Overloaded string `yaml:"overloaded"`

	// ScopeEnd follows each Scope in a route's name. JoinsNames says that a name continues the one given before it.
	ScopeEnd   string `yaml:"scope_end"`
	JoinsNames bool   `yaml:"joins_names"`

	Methods []Route `yaml:"methods"`
}

// Router returns the description of the library's routers, or nil.
func (l *Library) Router() *Router {
	for _, row := range l.Rows {
		if row.Route != nil && row.Route.Router != nil {
			return row.Route.Router
		}
	}
	return nil
}

// Routers returns the libraries that describe routers, by file name.
func (x *Index) Routers() []*Library {
	found := map[*Library]bool{}
	for _, patterns := range x.byName[CallForm] {
		for _, pattern := range patterns {
			if route := pattern.Row.Route; route != nil && route.Router != nil {
				found[pattern.Row.Library] = true
			}
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b *Library) int { return strings.Compare(a.File, b.File) })
}
