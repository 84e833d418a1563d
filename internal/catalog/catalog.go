// Package catalog is the catalogue: what the calls of known libraries mean, as data.
//
// Each YAML file describes one library, in a folder named for its language family; "common" holds for all. A row
// picks expressions by their origin, which is the dotted path from an import or a global to the expression, with
// calls left out: after `r = redis.Redis()`, the origin of `r.get` is "redis.Redis.get". Declared types and base
// classes start an origin too. The separators "/", "::" and "\" read as ".", and Go's "/v2" is dropped.
package catalog

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"
	"go.yaml.in/yaml/v3"
)

//go:embed */*.yaml
var files embed.FS

// Library is one file of the catalogue.
type Library struct {
	Name string `yaml:"name"`
	// Imports are the origins that the library's patterns are relative to.
	Imports []string `yaml:"imports"`
	// Ambient is set when the library's names also need no import.
	Ambient bool `yaml:"ambient"`
	// Packages limits ambient names and guesses to projects that depend on one of these.
	Packages []string `yaml:"packages"`
	// Suffixes limits ambient names to files whose names end so.
	Suffixes []string `yaml:"suffixes"`
	// Covers lists what is read of the library by code rather than by rows, for the table in the docs.
	Covers []string `yaml:"covers"`
	Rows   []Row    `yaml:"rows"`
	// Declares lists the files that declare names where the library is used, and Provides the names that it brings.
	Declares []Declaration `yaml:"declares"`
	Provides []Provision   `yaml:"provides"`
	// Templates is set for a template engine whose search takes more than Declares can say.
	Templates *Templates `yaml:"templates"`

	// File is the library's path in the catalogue: "python/flask.yaml".
	File string `yaml:"-"`
}

// Row says what some expressions mean. In its patterns, a part that is "*" stands for any number of parts, a "*"
// inside a part for any characters, and "." alone for the import itself.
type Row struct {
	// Call picks calls, constructions and annotations by their callee.
	Call []string `yaml:"call"`
	// Index picks x[name] by x. Member picks x.name and destructuring as well.
	Index  []string `yaml:"index"`
	Member []string `yaml:"member"`
	// Value picks a name or member itself, to say what it Returns.
	Value []string `yaml:"value"`
	// Guess makes the patterns match the last names as spelled, in any case and without leading "_" or "$", where
	// the receiver's origin is unknown: "req.body", "*redis*.get". A pattern of one part takes any receiver.
	Guess bool `yaml:"guess"`
	// On makes the patterns match the method's name on one sort of receiver, whatever its origin.
	On Sort `yaml:"on"`

	// Names says which resource the expression names.
	Names *Names `yaml:"names"`
	// Returns says what the expression's value is.
	Returns Returns `yaml:"returns"`
	// From is the argument that Returns works on; the first, if absent.
	From Argument `yaml:"from"`
	// Fills is the argument that receives the value, where the call does not return it.
	Fills *Argument `yaml:"fills"`
	// Base is the argument that gives a client its base URL.
	Base *Argument `yaml:"base"`

	SQL     *SQL     `yaml:"sql"`
	Route   *Route   `yaml:"route"`
	Model   *Model   `yaml:"model"`
	Setting *Setting `yaml:"setting"`
	Metric  *Metric  `yaml:"metric"`

	Library *Library `yaml:"-"`
}

// Argument picks an operand of a call. The zero Argument is the first positional one.
type Argument struct {
	// Position counts positional arguments from 0; -1 is none of them.
	Position int `yaml:"position"`
	// FromEnd counts Position back from the last argument.
	FromEnd bool `yaml:"from_end"`
	// Keyword lists the names under which it may be passed instead.
	Keyword []string `yaml:"keyword"`
	// Entry goes on to one of these keys, when the argument is an object of options. Keywords are tried as well.
	Entry []string `yaml:"entry"`
	// Rest takes the later positional arguments too.
	Rest bool `yaml:"rest"`
	// Receiver is what the method is called on, instead of an argument.
	Receiver bool `yaml:"receiver"`
}

// Names says that an argument, or the key of an Index or Member row, names a resource.
type Names struct {
	// Kind is a kind of resource, or "request" for a URL, which gives a route, a service or both.
	Kind     string `yaml:"kind"`
	Argument `yaml:",inline"`
	// Access is "read" if absent. Storing into an index is always a write.
	Access string `yaml:"access"`
	// Prefix is put before the name.
	Prefix string `yaml:"prefix"`
	// Separator splits a path through data into its keys.
	Separator string `yaml:"separator"`
	// Expands says that the argument is a text in which variables stand as $NAME.
	Expands bool `yaml:"expands"`
	// Fallback is the argument that stands in when the resource is missing. Optional says that a miss is no error.
	Fallback *Argument `yaml:"fallback"`
	Optional bool      `yaml:"optional"`
	// Shape is what the name must look like, where the call alone does not prove that it names anything.
	Shape Shape `yaml:"shape"`
	// After is how the argument before the name must end, for calls such as setopt(CURLOPT_URL, url).
	After string `yaml:"after"`
	// Method is a request's HTTP method, or where to find it: "callee" in the callee's name, "chain" in the calls of
	// the same chain, "flags" among a command's flags. MethodFrom overrides it.
	Method     string    `yaml:"method"`
	MethodFrom *Argument `yaml:"method_from"`
	// Link marks a request that a browser follows: a link, form action or redirect.
	Link bool `yaml:"link"`
	// Host says that a request's argument is a host, and perhaps a port, rather than a URL.
	Host bool `yaml:"host"`
	// Rooted says that a path is from the root even without a leading "/".
	Rooted bool `yaml:"rooted"`
	// Mode is the argument that says whether a file is opened to write.
	Mode *Argument `yaml:"mode"`
}

// NeedsSearch tells whether the detector of the name's kind reads the row, since the name is sought in several places.
func (n *Names) NeedsSearch(library *Library) bool {
	isOfEngine := n.Kind == "template" && library.Templates != nil
	return n.Access != "declare" && (isOfEngine || n.Kind == "message")
}

// Shape is a test of a name's text.
type Shape string

// The shapes.
const (
	// URLShape starts with a scheme. BasedShape may also be a path after an unknown base, and PathShape any path from
	// the root.
	URLShape   Shape = "url"
	BasedShape Shape = "based"
	PathShape  Shape = "path"
	// SystemShape is a path in one of the usual folders of a Unix system.
	SystemShape Shape = "system"
	// NameShape is a name that could be no path or URL. KnownNameShape has a known part too, for a call that is as
	// likely to be given a path.
	NameShape      Shape = "name"
	KnownNameShape Shape = "known-name"
)

// Fits tells whether a name, with "{}" for its unknown parts, has the shape. Any name has the empty shape.
func (s Shape) Fits(name string) bool {
	hasScheme := strings.HasPrefix(name, "http://") || strings.HasPrefix(name, "https://")
	switch s {
	case URLShape:
		return hasScheme
	case BasedShape:
		return hasScheme || strings.HasPrefix(name, "{}/")
	case PathShape:
		return hasScheme || strings.HasPrefix(name, "{}/") || strings.HasPrefix(name, "/") ||
			strings.HasPrefix(name, "api/")
	case NameShape:
		return !strings.ContainsAny(name, "/?#")
	case KnownNameShape:
		return strings.Trim(name, "{}.") != "" && NameShape.Fits(name)
	case SystemShape:
		folder, _, more := strings.Cut(strings.TrimPrefix(name, "/"), "/")
		return more && name[0] == '/' &&
			slices.Contains([]string{"var", "etc", "tmp", "srv", "opt", "data", "mnt", "usr", "run"}, folder)
	}
	return true
}

// Sort is a class of receivers.
type Sort string

// The sorts. Data takes what a request brought too.
const (
	OnText   Sort = "text"
	OnList   Sort = "list"
	OnMap    Sort = "map"
	OnData   Sort = "data"
	OnConfig Sort = "config"
)

// Returns is what a call gives back, in terms of the row's From.
type Returns string

// The results that the evaluator knows.
const (
	// ReturnsSame is From, unchanged as far as names go: trim(), URI(x), unwrap().
	ReturnsSame Returns = "same"
	// ReturnsBound is the function in From, with some of its named arguments given.
	ReturnsBound Returns = "bound"
	// ReturnsInstance is an instance of the class in From.
	ReturnsInstance Returns = "instance"
	// ReturnsResult is what the function in From returns.
	ReturnsResult Returns = "result"
	// ReturnsPrintf and ReturnsBraces are From, a format with % verbs or {} fields, filled with the later arguments.
	ReturnsPrintf Returns = "printf"
	ReturnsBraces Returns = "braces"
	// ReturnsConcat and ReturnsPath join the receiver, if it is text or a list, and all arguments; a path with "/".
	ReturnsConcat Returns = "concat"
	ReturnsPath   Returns = "path"
	// ReturnsURL is the URL in From, resolved against the other argument.
	ReturnsURL Returns = "url"
	// ReturnsAddress is the URL that is made of the named arguments host and path, in either case.
	ReturnsAddress Returns = "address"
	// ReturnsBased is the path in From, after a base that the library supplies.
	ReturnsBased Returns = "based"
	// ReturnsList is a list of the arguments, and ReturnsAppended the first argument with the others added.
	ReturnsList     Returns = "list"
	ReturnsAppended Returns = "appended"
	// ReturnsJoined is the list among receiver and arguments, joined with the text among them.
	ReturnsJoined Returns = "joined"
	// ReturnsRepeated is any number of From; ReturnsMapped a list of what the callback returns.
	ReturnsRepeated Returns = "repeated"
	ReturnsMapped   Returns = "mapped"
	// ReturnsElement is one element of From; ReturnsKeys a list of its keys.
	ReturnsElement Returns = "element"
	ReturnsKeys    Returns = "keys"
	// ReturnsChunks is a list of parts of the list From.
	ReturnsChunks Returns = "chunks"
	// ReturnsPairs is a list of the entries of the map From, each a key and its value.
	ReturnsPairs Returns = "pairs"
	// ReturnsEither is the receiver or else From; ReturnsEntry the receiver's entry of that key, or else the next
	// argument.
	ReturnsEither Returns = "either"
	ReturnsEntry  Returns = "entry"
	// ReturnsReplaced is the first operand, receiver or argument, with the second replaced by the third.
	ReturnsReplaced Returns = "replaced"
	// ReturnsUpper and ReturnsLower are From in that case.
	ReturnsUpper Returns = "upper"
	ReturnsLower Returns = "lower"
	// ReturnsNumber is a number, a truth value or anything else that cannot hold free text.
	ReturnsNumber Returns = "number"
	// ReturnsNumbers is a list of numbers.
	ReturnsNumbers Returns = "numbers"
	// ReturnsQuoted is text that the library made safe for SQL.
	ReturnsQuoted Returns = "quoted"
	// ReturnsData is data from outside, and ReturnsRequest what a request brought.
	ReturnsData    Returns = "data"
	ReturnsRequest Returns = "request"
	// ReturnsParsed is data if From is passed, and otherwise something that the code fills itself.
	ReturnsParsed Returns = "parsed"
	// ReturnsConfig is a tree of settings. A row that Names env or config returns that setting without saying so.
	ReturnsConfig Returns = "config"
)

// Folder returns the libraries of one folder of the catalogue, by file name.
func Folder(name string) ([]*Library, error) {
	paths, err := fs.Glob(files, path.Join(name, "*.yaml"))
	if err != nil {
		return nil, err
	}
	return iter.MapErr(paths, func(file *string) (*Library, error) {
		library, err := read(*file)
		if err != nil {
			return &Library{File: *file}, fmt.Errorf("catalogue file %s: %w", *file, err)
		}
		return library, nil
	})
}

func read(file string) (*Library, error) {
	data, err := files.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return parse(file, data)
}

func parse(file string, data []byte) (*Library, error) {
	library := &Library{File: file}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(library); err != nil {
		return nil, err
	}
	for i, source := range library.Imports {
		library.Imports[i] = Origin(source)
	}
	for i := range library.Rows {
		library.Rows[i].Library = library
	}
	return library, library.check()
}
