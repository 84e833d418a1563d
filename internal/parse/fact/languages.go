package fact

// languages holds one record for each language and format. Package source pairs each with its reader, which this
// package cannot import.
var languages = []*Traits{
	{
		Language: Go, Code: true, Comment: "//", Endings: ".go",
		Tests:   TestNames{Patterns: "*_test"},
		Imports: Imports{Modules: FolderPackages},
		Scoping: Scoping{BlockScoped: true, UnorderedGlobals: true},
		Classes: Classes{
			MethodsOutside: true, StructLiterals: true, PositionalFields: true, StructuralInterfaces: true,
			CallConverts: true, CapitalExports: true,
		},
		Idioms: Idioms{ZeroValues: true, SecondResults: true},
		Builtins: map[Meaning]string{
			Appends: "WriteString Add Append", ReturnsAppended: "append", PrintsInto: "Fprintf", Iterates: "ForEach",
			HasPrefix: "HasPrefix", Prints: "String", Fails: "panic", TextBuilder: "strings.Builder bytes.Buffer",
		},
	},
	{
		Language: Python, Code: true, Comment: "#", Endings: ".py .ipynb .pyw .wsgi", Interpreters: "python uv",
		Tests:   TestNames{Patterns: "test_* *_test *_tests tests conftest"},
		Imports: Imports{Modules: DottedFiles, ImportsAreMembers: true},
		Scoping: Scoping{ClassBodyScope: true},
		Classes: Classes{CallConstructs: true},
		Idioms:  Idioms{Untyped: true, LoopsOverKeys: true},
		Builtins: map[Meaning]string{
			Appends: "append add", AppendsAll: "extend", Merges: "update", Iterates: "map filter",
			StartsWith: "startswith", Enumerates: "enumerate",
		},
	},
	{
		Language: JavaScript, Code: true, Comment: "//", Endings: ".js .jsx .mjs .cjs .vue .svelte",
		Interpreters: "node nodejs bun",
		Tests:        scriptTests, Imports: scriptImports, Builtins: scriptBuiltins,
		Scoping: Scoping{BlockScoped: true},
		Idioms:  Idioms{InBrowser: true},
	},
	{
		Language: TypeScript, Family: JavaScript, Code: true, Comment: "//",
		Endings: ".ts .tsx .mts .cts", Interpreters: "deno tsx ts-node",
		Tests: scriptTests, Imports: scriptImports, Builtins: scriptBuiltins,
		Scoping: Scoping{BlockScoped: true},
		Idioms:  Idioms{InBrowser: true},
	},
	{
		Language: Java, Code: true, Comment: "//", Endings: ".java",
		Tests:   TestNames{Patterns: "*Test *Tests *TestCase"},
		Imports: Imports{Modules: Namespaces, ImportsFromClasses: true},
		Scoping: Scoping{
			ImplicitSelf: true, BlockScoped: true, SeparateMethods: true, OnlyMethodsAreCalled: true, Overloads: true,
		},
		Classes: Classes{Getters: true},
		Builtins: map[Meaning]string{
			Appends: "append add push", AppendsAll: "addAll", Merges: "putAll", Iterates: "forEach map flatMap filter",
			StartsWith: "startsWith", ReplacesPattern: "replaceAll", Prints: "valueOf toString",
			MakesList: "ArrayList LinkedList", Joiner: "StringJoiner",
			TextBuilder: "StringBuilder StringBuffer StringJoiner java.util.StringJoiner",
		},
	},
	{
		Language: Kotlin, Family: Java, Code: true, Comment: "//", Endings: ".kt .kts",
		Tests:   TestNames{Patterns: "*Test *Tests *TestCase"},
		Imports: Imports{Modules: Namespaces, ImportsFromClasses: true},
		Scoping: Scoping{ImplicitSelf: true, BlockScoped: true, SeparateMethods: true, Overloads: true},
		Classes: Classes{
			MethodsOutside: true, Extensions: true, ImplicitReceivers: true, CallConstructs: true, Getters: true,
		},
		Builtins: map[Meaning]string{
			Appends: "append add push", AppendsAll: "addAll", AppendsLine: "appendLine", Merges: "putAll",
			Iterates: "forEach map flatMap filter collect", StartsWith: "startsWith", JoinsMapped: "joinToString",
			PassesPositionFirst: "forEachIndexed mapIndexed repeat", Enumerates: "withIndex",
			Prints: "valueOf toString", Fails: "error TODO", Joiner: "StringJoiner",
			MakesList:   "ArrayList LinkedList mutableListOf arrayListOf",
			TextBuilder: "StringBuilder StringBuffer StringJoiner java.util.StringJoiner",
		},
	},
	{
		Language: CSharp, Code: true, Comment: "//", Endings: ".cs .csx",
		Tests:   TestNames{Patterns: "*Tests"},
		Imports: Imports{Modules: Namespaces, ImportsFromClasses: true, ProjectImports: true, NestedNamespaces: true},
		Scoping: Scoping{ImplicitSelf: true, BlockScoped: true, Overloads: true, Globals: NoGlobals},
		Classes: Classes{OpenClasses: true, Extensions: true},
		Builtins: map[Meaning]string{
			Appends: "Append Add", AppendsAll: "AddRange", AppendsLine: "AppendLine", AppendsFormat: "AppendFormat",
			Iterates: "ForEach Select", StartsWith: "StartsWith", Prints: "ToString", MakesList: "List",
			TextBuilder: "StringBuilder System.Text.StringBuilder", PassesPositionSecond: "Select",
		},
	},
	{
		Language: Ruby, Code: true, Comment: "#", Interpreters: "ruby",
		Endings: ".rb .rake .ru .jbuilder .builder .gemspec .thor rakefile gemfile capfile vagrantfile",
		Tests:   TestNames{Patterns: "*_test *_spec", Except: "/app/ db/migrate/", NotFor: ".rake .jbuilder .builder"},
		Imports: Imports{Modules: WholeProject},
		Scoping: Scoping{ImplicitSelf: true, Globals: GlobalsNotLowerCase},
		Classes: Classes{OpenClasses: true, AttributesAreCalls: true, MethodsByName: true},
		Idioms:  Idioms{Untyped: true, Blocks: true},
		Builtins: map[Meaning]string{
			Appends: "append push unshift add", Merges: "update merge!", Awaits: "then", StartsWith: "start_with?",
			Iterates:            "each each_with_index find_each map flat_map collect filter select any? all?",
			PassesPositionFirst: "times upto each_index", PassesPositionSecond: "each_with_index with_index",
			Matches: "match match?", Fails: "raise fail", MixesIn: "include extend prepend",
			TextBuilder: "String.new",
		},
	},
	{
		Language: PHP, Code: true, Comment: "//", Endings: ".php .phtml", Interpreters: "php",
		Tests:   TestNames{Patterns: "*Test", Except: "Models/ Entity/"},
		Imports: Imports{Modules: Namespaces, GlobalNamespace: true},
		Scoping: Scoping{Sigil: "$", Globals: GlobalsWithoutSigil},
		Classes: Classes{Getters: true},
		Idioms:  Idioms{Untyped: true, ComparesLoosely: true},
		Builtins: map[Meaning]string{
			Appends: "append push add", Iterates: "each map flatMap filter every some", Awaits: "then",
			StartsWith: "startsWith", HasPrefix: "str_starts_with",
		},
	},
	{
		Language: Rust, Code: true, Comment: "//", Endings: ".rs",
		Tests:   TestNames{Patterns: "tests test test_* *_test *_tests"},
		Imports: Imports{Modules: CrateTree, ImportsAreMembers: true, ImportsFromClasses: true},
		Scoping: Scoping{BlockScoped: true, PathsSkipFunctions: true},
		Classes: Classes{MethodsOutside: true, MethodsAnywhere: true, StructLiterals: true},
		Builtins: map[Meaning]string{
			Appends: "push push_str add", AppendsAll: "extend append", WritesInto: "write writeln",
			Iterates: "for_each map flat_map filter", Awaits: "then", StartsWith: "starts_with", Prints: "to_string",
			Fails: "panic unreachable unimplemented todo bail", TextBuilder: "String.new", Enumerates: "enumerate",
		},
	},
	{
		Language: Shell, Code: true, Comment: "#",
		Endings: ".sh .bash .zsh .ksh .bats .envrc", Interpreters: "sh bash dash zsh ksh ash",
		Tests:   TestNames{Patterns: "*_test"},
		Imports: Imports{Modules: IncludedFiles, ImportsAreMembers: true},
		Idioms:  Idioms{Commands: true},
	},
	{
		Language: Template,
		Endings: `.html .htm .xhtml .jinja .jinja2 .j2 .njk .djhtml .tmpl .tpl .gohtml .gotmpl .twig .hbs .handlebars
			.mustache .liquid .ejs .erb .rhtml .eex .heex .cshtml .razor .jsp .ftl .ftlh .vm .mako .aspx .astro
			.haml .slim .pug .jade`,
		Scoping: Scoping{BlockScoped: true},
		Idioms:  Idioms{InBrowser: true},
	},
	{
		Language: Other, Interpreters: "perl lua elixir pwsh",
		Tests: TestNames{Patterns: "*_test *Test *Tests *TestCase"},
		Endings: `.scala .sc .groovy .gradle .ex .exs .erl .swift .dart .c .h .cc .cpp .cxx .hpp .m .mm .pl .pm .lua
			.r .jl .clj .cljs .cljc .hs .ml .fs .vb .ps1 .psm1 .zig .nim .cr .elm .coffee .tfvars .hcl .pas .d
			.gleam`,
	},
	{Language: SQL, Endings: ".sql .ddl .pgsql .psql .mysql .plsql .tsql"},
	{Language: Prisma, Endings: ".prisma"},
	{Language: Proto, Endings: ".proto"},
	{Language: GraphQL, Endings: ".graphql .graphqls .gql"},
	{Language: LookML, Endings: ".lkml"},
	{Language: Terraform, Endings: ".tf .tofu"},
	{Language: Procfile, Endings: ".procfile"},
	{Language: Dotenv, Endings: ".env .flaskenv"},
	{Language: YAML, Endings: ".yaml .yml"},
	{Language: JSON, Endings: ".json .jsonc .json5"},
	{Language: TOML, Endings: ".toml"},
	{Language: Properties, Endings: ".properties .ini .cfg .npmrc .pypirc"},
	{Language: XML, Endings: ".xml .config"},
	{Language: Dockerfile, Endings: ".dockerfile dockerfile containerfile"},
	{Language: Makefile, Endings: ".mk .just makefile gnumakefile justfile"},
}

// JavaScript and TypeScript share these parts of their records.
var (
	scriptTests = TestNames{
		Patterns: "*.test *.spec *.cy *.e2e *-spec *.stories *.story *.mock *.fixture *_test setupTests test",
		NotFor:   ".vue .svelte",
	}
	scriptImports  = Imports{Modules: ScriptFiles, ExplicitExports: true}
	scriptBuiltins = map[Meaning]string{
		Appends: "push unshift add append", MergesInto: "assign extend",
		Iterates: "forEach each map flatMap filter some every",
		Awaits:   "then", StartsWith: "startsWith", Matches: "test match", Prints: "String toString valueOf",
		LoadsModule: "require import", PassesPositionSecond: "map flatMap forEach from",
	}
)
