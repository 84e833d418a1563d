package verify

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// The states of a name. A planned one does not exist, and the plan says that it is to be made.
const (
	Found   State = "found"
	Planned State = "planned"
	Unknown State = "unknown"
)

// Name is something that a plan mentions.
type Name struct {
	// Kind is "path", "route", "column", or that of an id such as env:PORT.
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Line is that of the plan's first mention.
	Line   int    `json:"line"`
	State  State  `json:"state"`
	Reason string `json:"reason,omitempty"`

	isPlanned bool
}

// maxNames is far above any plan's, and bounds the search for nearest names.
const maxNames = 2000

// mention matches a request, a code span, or a word with a dot, slash or colon in it.
var mention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("`?\\b(?:GET|POST|PUT|PATCH|DELETE) +`?/[^\\s`,;)]*`?|`[^`]+`|" +
		`[\w@.\[-]+(?:[./:][\w@\[\]*{}<>+-]*)+\(?`)
})

// making matches the words before a name that the plan brings into being, and newNote those after it.
var (
	making = sync.OnceValue(func() *regexp.Regexp {
		const filler = `(?:[\w'-]+:? +){0,3}`
		return regexp.MustCompile(`(?i)(?:\b(?:add|creat|introduc|generat|defin|expos|writ)(?:e|s|es|ed|ing)?` +
			`\b[*:]* +|` +
			`\bnew\b[*:]* +)(` + filler + `)$|\b(?:renam|mov|extract|split|cop)\w*\b.*(?:\bto|\binto|→|->) +$`)
	})
	newNote = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^[\s*|:—–-]*\(?(?:new|create|to be created)\b`)
	})
)

// namesIn returns each name of a plan once. Fenced code is passed over: its dots and slashes mean other things.
func namesIn(text string) (names []Name) {
	inFence, underNew, at := false, false, map[[2]string]int{}
	for number, line := range strings.Split(text, "\n") {
		trimmed := strings.ToLower(strings.TrimSpace(line))
		if lex.StartsWith(trimmed, "```", "~~~") {
			inFence = !inFence
		} else if strings.HasPrefix(trimmed, "#") && !inFence {
			underNew = lex.ContainsAny(trimmed, "new files", "new routes", "new endpoints", "new columns", "to create")
		}
		if inFence {
			continue
		}
		lastEnd, lastPlanned := 0, false
		for _, span := range mention().FindAllStringIndex(line, maxNames) {
			name := classify(line[span[0]:span[1]])
			// What is made with the name before it: "add `a`, `b` and `c`".
			between := strings.Trim(line[lastEnd:span[0]], " ,")
			continues := lastPlanned && (between == "" || between == "and")
			isPlanned := underNew || continues || isMade(line[:span[0]]) || newNote().MatchString(line[span[1]:])
			lastEnd, lastPlanned = span[1], isPlanned
			key := [2]string{name.Kind, name.Name}
			if i, seen := at[key]; seen {
				names[i].isPlanned = names[i].isPlanned || isPlanned
			} else if name.Kind != "" && len(names) < maxNames {
				name.Line, name.isPlanned, at[key] = number+1, isPlanned, len(names)
				names = append(names, name)
			}
		}
	}
	return names
}

// isMade tells whether the words before a name make it, and do not only add something to it.
func isMade(before string) bool {
	const enough = 200
	match := making().FindStringSubmatch(before[max(len(before)-enough, 0):])
	return match != nil && !slices.ContainsFunc(strings.Fields(strings.ToLower(match[1])), func(word string) bool {
		return lex.Among(word, "to in into on from of for with inside after before under")
	})
}

// classify says what a mention may be. Whether a dotted name is a column, only the schema can tell.
func classify(written string) Name {
	isCode := strings.HasPrefix(written, "`")
	text := strings.TrimRight(strings.ReplaceAll(written, "`", ""), ".:")
	method, request, _ := strings.Cut(text, " ")
	kind, _, _ := strings.Cut(text, ":")
	file, _, _ := strings.Cut(strings.TrimPrefix(kind, "./"), "#")
	switch request = strings.TrimSpace(request); {
	case lex.Among(method, "GET POST PUT PATCH DELETE") && strings.HasPrefix(request, "/"):
		return Name{Kind: "route", Name: method + " " + request}
	case strings.ContainsAny(text, " (*=$\"'") && !isGroupedPath(text), strings.Contains(text, "://"):
		return Name{}
	case strings.HasPrefix(text, "/") && isCode:
		return Name{Kind: "route", Name: text}
	case lex.Among(kind, "table column route env config queue template message") && len(text) > len(kind)+1:
		return Name{Kind: kind, Name: text[len(kind)+1:]}
	case strings.ContainsAny(file, "<>{}") || lex.StartsWith(file, "/", "~", "@", ".."):
		return Name{}
	case hasFileEnding(file) && (isCode || strings.Contains(file, "/")), isCode && strings.Contains(file, "/"):
		return Name{Kind: "path", Name: file}
	case strings.Count(text, ".") == 1 && !strings.ContainsAny(text, "/:"):
		return Name{Kind: "column", Name: text}
	}
	return Name{}
}

// isGroupedPath tells a path with a folder in parentheses, app/(shop)/page.tsx, from a call.
func isGroupedPath(text string) bool {
	return strings.Contains(text, "/(") && !strings.ContainsAny(text, " *=\"'")
}

func hasFileEnding(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	const others = ".md .json .yaml .yml .toml .xml .html .css .scss .erb .twig .txt .ini .cfg .proto .prisma .graphql"
	return dot > 0 && (stack.LanguageOf(name) != "" || lex.Among(name[dot:], others))
}
