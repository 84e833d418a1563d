package fact

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Language names a programming language or a file format.
type Language string

// The languages that are parsed. TypeScript includes TSX, and JavaScript JSX; Vue and Svelte files take their script's.
const (
	Go         Language = "go"
	Python     Language = "python"
	JavaScript Language = "javascript"
	TypeScript Language = "typescript"
	Java       Language = "java"
	Kotlin     Language = "kotlin"
	CSharp     Language = "csharp"
	Ruby       Language = "ruby"
	PHP        Language = "php"
	Rust       Language = "rust"
	Shell      Language = "shell"
)

// The formats. Other is source code that only the literal layer reads.
const (
	SQL        Language = "sql"
	Prisma     Language = "prisma"
	Proto      Language = "proto"
	GraphQL    Language = "graphql"
	LookML     Language = "lookml"
	Terraform  Language = "terraform"
	Procfile   Language = "procfile"
	Template   Language = "template"
	Dotenv     Language = "dotenv"
	YAML       Language = "yaml"
	JSON       Language = "json"
	TOML       Language = "toml"
	Properties Language = "properties"
	XML        Language = "xml"
	Dockerfile Language = "dockerfile"
	Makefile   Language = "makefile"
	Other      Language = "other"
	// Translations is a catalogue of messages in any format of data. It is known by its folder, and has no traits.
	Translations Language = "translations"
)

// Traits is the one record of a language. Shared code asks it what a language does, never which language it is.
type Traits struct {
	Language Language
	// Family is the language whose libraries and modules this one shares, if not its own.
	Family Language
	// Code is set for a parsed programming language.
	Code bool
	// Endings lists the extensions, and the whole file names in lower case, of the language's files.
	Endings string
	// Interpreters lists the programs that name the language in a script's first line.
	Interpreters string
	// Comment starts a comment that runs to the end of the line.
	Comment string
	// Tests says which file names are tests.
	Tests TestNames

	Imports
	Scoping
	Classes
	Idioms

	// Builtins lists, for each meaning, the names in the language's standard library that have it.
	Builtins map[Meaning]string
	meanings map[string]Meaning
	// lengths has a bit for the length of each name with a meaning, by its first letter, which spares most the map.
	lengths [32]uint64
}

// TestNames holds the file names, without their extension, that mark a test.
type TestNames struct {
	// Patterns lists the names, in which one "*" at the start or the end stands for anything.
	Patterns string
	// Except lists parts of a folder's path in which such a name is application code: a model may be a LabTest.
	Except string
	// NotFor lists the language's extensions that no test has: product-spec.vue is a component.
	NotFor string
}

// ModuleRule says what a module is in a language, and so how its imports are resolved.
type ModuleRule uint8

// The module rules.
const (
	// NoModules leaves each file on its own, with no imports.
	NoModules ModuleRule = iota
	// FolderPackages makes a module of each folder, imported by the path that go.mod gives it.
	FolderPackages
	// DottedFiles makes a module of each file, imported by its dotted path from a source root.
	DottedFiles
	// ScriptFiles makes a module of each file, imported by a relative path, an alias or a package's name.
	ScriptFiles
	// Namespaces makes a module of each package or namespace that files declare.
	Namespaces
	// CrateTree makes a module of each file, in the tree of its crate.
	CrateTree
	// WholeProject makes one module of all the files of a project.
	WholeProject
	// IncludedFiles makes a module of each file, which another includes by its path.
	IncludedFiles
)

// Imports holds the ways in which languages differ in how one file reaches another.
type Imports struct {
	Modules ModuleRule
	// ExplicitExports is set where a module is a closed list of exports, and a re-export makes no local name.
	ExplicitExports bool
	// ImportsAreMembers is set where a name can be reached through a module that only imported it.
	ImportsAreMembers bool
	// ImportsFromClasses is set where a class may stand in an import in place of a module: import static a.B.c.
	ImportsFromClasses bool
	// ProjectImports is set where an Exported import holds for the whole project: global using.
	ProjectImports bool
	// NestedNamespaces is set where a namespace sees the names of all those around it.
	NestedNamespaces bool
	// GlobalNamespace is set where every namespace sees the names that stand in none.
	GlobalNamespace bool
}

// Scoping holds the ways in which languages differ in how a name is found.
type Scoping struct {
	// ImplicitSelf is set where a method names its class's members bare.
	ImplicitSelf bool
	// BlockScoped is set where a variable ends with its block.
	BlockScoped bool
	// ClassBodyScope is set where only the statements of a class's own body name its members bare.
	ClassBodyScope bool
	// UnorderedGlobals is set where a top-level variable can be used above its definition.
	UnorderedGlobals bool
	// SeparateMethods is set where a field cannot hide a method of the same name.
	SeparateMethods bool
	// OnlyMethodsAreCalled is set where a call never means a variable, and a plain member never a method.
	OnlyMethodsAreCalled bool
	// PathsSkipFunctions is set where the a of a::b is never a function.
	PathsSkipFunctions bool
	// Overloads is set where functions of one name stand side by side. Elsewhere the last replaces the others.
	Overloads bool
	// Sigil starts the name of every variable and parameter, and of nothing else.
	Sigil string
	// Globals says which top-level variables other files can see.
	Globals GlobalRule
}

// GlobalRule says which top-level variables of a file other files can see.
type GlobalRule uint8

// The rules for top-level variables.
const (
	AllGlobals GlobalRule = iota
	NoGlobals
	// GlobalsWithoutSigil shares constants, which lack the Sigil.
	GlobalsWithoutSigil
	// GlobalsNotLowerCase shares the names that do not start with a small letter.
	GlobalsNotLowerCase
)

// Classes holds the ways in which languages differ in how types and their members are made.
type Classes struct {
	// OpenClasses is set where one class may be defined in several parts.
	OpenClasses bool
	// MethodsOutside is set where a method may stand outside its class, in the same module.
	MethodsOutside bool
	// MethodsAnywhere is set where it may also stand in any other module.
	MethodsAnywhere bool
	// Extensions is set where a function can be called as a method of a type that it does not belong to.
	Extensions bool
	// ImplicitReceivers is set where a lambda may have a receiver, whose extensions it calls bare.
	ImplicitReceivers bool
	// StructLiterals is set where fields get their values from literals rather than from constructors.
	StructLiterals bool
	// PositionalFields is set where such a literal may list the fields' values in order, without their names.
	PositionalFields bool
	// StructuralInterfaces is set where a type implements an interface by having its methods.
	StructuralInterfaces bool
	// CallConverts is set where a call of a type converts its argument.
	CallConverts bool
	// CallConstructs is set where a plain call of a class, without "new", makes an instance.
	CallConstructs bool
	// CapitalExports is set where a name is public if it starts with a capital.
	CapitalExports bool
	// Getters is set where a field is usually read and written by methods: getName() and setName(v).
	Getters bool
	// AttributesAreCalls is set where user.name is a call without parentheses, so no Member is a plain field.
	AttributesAreCalls bool
	// MethodsByName is set where nothing declares a receiver's class, and a class's body names methods by symbols.
	MethodsByName bool
}

// Idioms holds the ways in which languages differ in what statements and expressions do.
type Idioms struct {
	// Untyped is set where variables and parameters seldom have a declared type.
	Untyped bool
	// ZeroValues is set where a variable that is declared without a value is empty rather than missing.
	ZeroValues bool
	// SecondResults is set where a call reports absence or failure in a second result: v, ok := read().
	SecondResults bool
	// LoopsOverKeys is set where a loop over a map gives its keys.
	LoopsOverKeys bool
	// ComparesLoosely is set where a text can be compared with a number, so that min and max may pick the text.
	ComparesLoosely bool
	// Blocks is set where a call takes a block, which the callee runs by yield.
	Blocks bool
	// Commands is set where a call runs a program, and its arguments are the words of a command line.
	Commands bool
	// InBrowser is set where code may run in a web page, so that a bare path is a request or a link.
	InBrowser bool
}

var (
	noTraits = &Traits{}
	traitsOf = indexLanguages()
	byEnding = indexEndings()
)

func indexLanguages() map[Language]*Traits {
	index, common := map[Language]*Traits{}, Traits{meanings: map[string]Meaning{}}
	common.learn(commonBuiltins)
	for _, t := range languages {
		index[t.Language], t.meanings, t.lengths = t, maps.Clone(common.meanings), common.lengths
		t.learn(t.Builtins)
	}
	// A template's expressions may be in any language, and so may code that has no parser.
	for _, t := range languages {
		index[Template].learn(t.Builtins, Fails, LoadsModule, MixesIn, WritesInto)
		index[Other].learn(t.Builtins, Fails, LoadsModule, MixesIn, WritesInto)
	}
	return index
}

func indexEndings() map[string]Language {
	index := map[string]Language{}
	for _, t := range languages {
		for ending := range strings.FieldsSeq(t.Endings) {
			index[ending] = t.Language
		}
	}
	return index
}

// ByEnding returns the language of an extension or a whole file name, given in lower case, or "".
func ByEnding(ending string) Language { return byEnding[ending] }

func (t *Traits) learn(builtins map[Meaning]string, except ...Meaning) {
	for meaning, names := range builtins {
		if slices.Contains(except, meaning) {
			continue
		}
		for name := range strings.FieldsSeq(names) {
			t.meanings[name] |= meaning
			t.lengths[name[0]%32] |= 1 << len(name)
		}
	}
}

// Languages yields the record of each language and format.
func Languages() iter.Seq[*Traits] { return slices.Values(languages) }

// Traits returns the record of a language, which is empty for an unknown one. The caller must not change it.
func (l Language) Traits() *Traits {
	if t := traitsOf[l]; t != nil {
		return t
	}
	return noTraits
}

// Traits returns the record of the language that n is written in.
func (n Node) Traits() *Traits {
	if n.r == nil {
		return noTraits
	}
	return n.r.file.traits
}

// IsCode tells whether l is a parsed programming language.
func (l Language) IsCode() bool { return l.Traits().Code }

// Family returns the language whose libraries and modules l shares.
func (l Language) Family() Language {
	if family := l.Traits().Family; family != "" {
		return family
	}
	return l
}

// Means tells whether a name of the language's standard library has one of the meanings.
func (t *Traits) Means(name string, meanings Meaning) bool {
	return name != "" && t.lengths[name[0]%32]&(1<<len(name)) != 0 && t.meanings[name]&meanings != 0
}

// Calls tells whether n is a call of a function or method whose name has one of the meanings.
func (n Node) Calls(meanings Meaning) bool {
	return n.Kind() == Call && n.Traits().Means(n.CallName(), meanings)
}

// Match tells whether a file is a test, given its folder, its name without the extension, and that in lower case.
func (t TestNames) Match(folder, stem, extension string) bool {
	if lex.Among(extension, t.NotFor) {
		return false
	}
	for part := range strings.FieldsSeq(t.Except) {
		if strings.Contains("/"+folder, part) {
			return false
		}
	}
	for pattern := range strings.FieldsSeq(t.Patterns) {
		start, end, isOpen := strings.Cut(pattern, "*")
		if stem == pattern || isOpen && strings.HasPrefix(stem, start) && strings.HasSuffix(stem, end) {
			return true
		}
	}
	return false
}
