package other

import (
	"path"
	"strings"
)

// dialect is how a language spells comments and strings.
type dialect struct {
	lineComments []string
	// blockComments holds pairs of opener and closer.
	blockComments []string
	// nested is set where a block comment may hold another.
	nested bool
	// quotes is tried in order, so a longer opener comes first.
	quotes []quote
	// joins holds the operators that concatenate. The empty one is for literals that stand side by side.
	joins []string
	// hasHeredocs is set where <<TAG starts a string.
	hasHeredocs bool
	// tags is set where any name before a string makes it interpolate.
	tags bool
	// lisp is set where a call is (f x).
	lisp bool
	// sigils holds the characters that may start a variable's name, whose {key} is then an index.
	sigils string
}

// quote is one kind of string.
type quote struct {
	open, close string
	raw         bool
	multiline   bool
	// hole opens an interpolation, which its last byte's mate closes.
	hole string
	// dollar is set where $name is an interpolation.
	dollar bool
}

func line(mark string) quote { return quote{open: mark, close: mark} }

func lines(mark string) quote { return quote{open: mark, close: mark, multiline: true} }

func verbatim(open, close string) quote {
	return quote{open: open, close: close, raw: true, multiline: true}
}

func (q quote) after(prefix string) quote {
	q.open = prefix + q.open
	return q
}

func (q quote) with(hole string) quote {
	q.hole = hole
	return q
}

func (q quote) withDollar(hole string) quote {
	q.hole, q.dollar = hole, true
	return q
}

const triple = `"""`

func cLike(quotes ...quote) dialect {
	return dialect{
		lineComments: []string{"//"}, blockComments: []string{"/*", "*/"},
		quotes: quotes, joins: []string{"++", "+", ""},
	}
}

func commented(mark string, joins []string, quotes ...quote) dialect {
	return dialect{lineComments: []string{mark}, quotes: quotes, joins: joins}
}

func (d dialect) blocks(marks ...string) dialect {
	d.blockComments = marks
	return d
}

func (d dialect) nesting() dialect {
	d.nested = true
	return d
}

// dialectOf chooses by extension. An unknown language is read like C.
func dialectOf(file string) dialect {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(file), "."))
	if d, ok := bracedDialect(extension); ok {
		return d
	}
	if d, ok := scriptDialect(extension); ok {
		return d
	}
	if d, ok := functionalDialect(extension); ok {
		return d
	}
	return cLike(verbatim(`R"(`, `)"`), line(`"`).after("@"), line(`"`))
}

func bracedDialect(extension string) (dialect, bool) {
	switch extension {
	case "scala", "sc", "sbt":
		var quotes []quote
		for _, prefix := range []string{"s", "f", "raw"} {
			long, short := verbatim(triple, triple).after(prefix), line(`"`).after(prefix)
			quotes = append(quotes, long.withDollar("${"), short.withDollar("${"))
		}
		d := cLike(append(quotes, verbatim(triple, triple), line(`"`))...).nesting()
		d.tags = true
		return d, true
	case "swift":
		d := cLike(verbatim(`#"""`, `"""#`), verbatim(`#"`, `"#`), lines(triple).with(`\(`), line(`"`).with(`\(`))
		return d.nesting(), true
	case "dart":
		return cLike(verbatim(`r"""`, triple), verbatim("r'''", "'''"), verbatim(`r"`, `"`), verbatim("r'", "'"),
			lines(triple).withDollar("${"), lines("'''").withDollar("${"),
			line(`"`).withDollar("${"), line("'").withDollar("${")).nesting(), true
	case "groovy", "gradle", "gvy", "":
		return cLike(lines(triple).withDollar("${"), lines("'''"), line(`"`).withDollar("${"), line("'")), true
	case "tf", "tfvars", "hcl", "nomad":
		d := cLike(line(`"`).with("${"))
		d.lineComments, d.joins, d.hasHeredocs = []string{"#", "//"}, nil, true
		return d, true
	case "cls", "trigger", "sol", "hx", "bicep":
		return cLike(line(`"`), line("'")), true
	}
	return dialect{}, false
}

func scriptDialect(extension string) (dialect, bool) {
	switch extension {
	case "ex", "exs":
		return commented("#", []string{"<>"},
			verbatim(`~S"""`, triple), lines(triple).with("#{"), lines(`"`).with("#{"),
			quote{open: "~s(", close: ")", multiline: true, hole: "#{"}, line("'")), true
	case "cr", "coffee":
		d := commented("#", []string{"+"}, lines(triple).with("#{"), lines(`"`).with("#{"), line("'"))
		d.hasHeredocs = true
		return d, true
	case "pl", "pm", "t", "cgi", "psgi":
		d := commented("#", []string{"."}, lines(`"`).withDollar("${"), lines("'"),
			verbatim("qq{", "}").withDollar("${"), verbatim("qq(", ")").withDollar("${"),
			verbatim("q{", "}"), verbatim("q(", ")"))
		d.hasHeredocs, d.sigils = true, "$@"
		return d.blocks("\n=head", "\n=cut", "\n=pod", "\n=cut", "\n=item", "\n=cut", "\n=over", "\n=cut"), true
	case "lua":
		d := commented("--", []string{".."}, verbatim("[[", "]]"), verbatim("[=[", "]=]"), line(`"`), line("'"))
		return d.blocks("--[[", "]]"), true
	case "r":
		return commented("#", nil, lines(`"`), lines("'")), true
	case "jl":
		d := commented("#", []string{"*"}, lines(triple).withDollar("$("), lines(`"`).withDollar("$("))
		return d.blocks("#=", "=#"), true
	case "nim":
		return commented("#", []string{"&"}, verbatim(triple, triple), line(`"`)).blocks("#[", "]#"), true
	case "ps1", "psm1":
		d := commented("#", []string{"+"}, verbatim(`@"`, "\n\"@").withDollar("$("), verbatim("@'", "\n'@"),
			verbatim(`"`, `"`).withDollar("$("), verbatim("'", "'"))
		d.sigils = "$"
		return d.blocks("<#", "#>"), true
	case "tcl", "awk", "gd", "cmake", "bzl", "star", "nix":
		return commented("#", []string{"+"}, lines(triple), lines(`"`).with("${")), true
	case "vb", "vbs", "bas":
		return commented("'", []string{"&", "+"}, verbatim(`"`, `"`)), true
	case "pas", "dpr":
		d := commented("//", []string{"+"}, quote{open: "'", close: "'", raw: true})
		return d.blocks("{", "}", "(*", "*)"), true
	}
	return dialect{}, false
}

func functionalDialect(extension string) (dialect, bool) {
	switch extension {
	case "hs", "elm", "purs":
		d := commented("--", []string{"++", "<>"}, verbatim(triple, triple), verbatim("[sql|", "|]"), line(`"`))
		return d.blocks("{-", "-}").nesting(), true
	case "erl", "hrl":
		return commented("%", []string{"++", ""}, lines(`"`)), true
	case "ml", "mli":
		d := dialect{quotes: []quote{verbatim("{|", "|}"), lines(`"`)}, joins: []string{"^"}}
		return d.blocks("(*", "*)").nesting(), true
	case "fs", "fsx":
		return commented("//", []string{"+"}, verbatim(triple, triple).after("$").with("{"), verbatim(triple, triple),
			lines(`"`).after("$").with("{"), verbatim(`@"`, `"`), lines(`"`)).blocks("(* ", "*)"), true
	case "clj", "cljs", "cljc", "edn", "lisp", "el", "scm", "rkt":
		d := commented(";", nil, lines(`"`))
		d.lisp = true
		return d, true
	}
	return dialect{}, false
}
