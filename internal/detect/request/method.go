package request

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/detect/route/table"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

var verbs = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}

// method returns the HTTP method of a request.
func (f *finder) method(n fact.Node, names *catalog.Names, frame *resolve.Frame) string {
	if given := f.Operand(n, names.MethodFrom, frame); given != nil && given.Kind != resolve.Null {
		text, ok := given.Constant()
		if !ok && given.Kind == resolve.External {
			// http.MethodPost, HttpMethod.Post.
			text = strings.TrimPrefix(catalog.LastPart(given.Text), "Method")
		}
		return cmp.Or(verb(text), table.AnyMethod)
	}
	switch names.Method {
	case "callee":
		return cmp.Or(leadingVerb(n.CallName()), leadingVerb(catalog.LastPart(f.In(frame, n.Kid(fact.Callee)).Text)), table.AnyMethod)
	case "chain":
		return cmp.Or(chainVerb(n), "GET")
	case "flags":
		return flagVerb(n)
	}
	return cmp.Or(names.Method, table.AnyMethod)
}

func verb(word string) string {
	if upper := strings.ToUpper(word); slices.Contains(verbs, upper) {
		return upper
	}
	return ""
}

// leadingVerb finds the method in names such as postForObject, GetStringAsync and HttpPut.
func leadingVerb(name string) string {
	name = strings.TrimPrefix(strings.ToUpper(strings.TrimPrefix(name, "$")), "HTTP")
	for _, verb := range verbs {
		if strings.HasPrefix(name, verb) {
			return verb
		}
	}
	return ""
}

// chainVerb looks through a builder's calls: client.post().uri(url), or builder.url(url).post(body).
func chainVerb(n fact.Node) string {
	for n.Parent().Kind() == fact.Member && n.Parent().Role() == fact.Callee {
		n = n.Parent().Parent()
	}
	for ; n.Kind() == fact.Call; n = n.Receiver() {
		if found := verb(n.CallName()); found != "" {
			return found
		}
		if n.CallName() == "method" {
			return cmp.Or(verb(n.Arg(0).Name()), table.AnyMethod)
		}
	}
	return ""
}

// flagVerb reads the flags of curl and wget.
func flagVerb(command fact.Node) string {
	found, previous := "GET", ""
	for arg := range command.Args() {
		word := arg.Name()
		isShort := strings.HasPrefix(previous, "-") && !strings.HasPrefix(previous, "--")
		switch {
		case isShort && strings.HasSuffix(previous, "X"), previous == "--request", previous == "--method":
			return cmp.Or(verb(word), table.AnyMethod)
		case strings.HasPrefix(word, "-X") && verb(word[2:]) != "":
			return verb(word[2:])
		case word == "-d", word == "-F", word == "--json", word == "--form", strings.HasPrefix(word, "--data"), strings.HasPrefix(word, "--post-"):
			found = "POST"
		}
		previous = word
	}
	return found
}

// isFlagValue tells whether a command's word belongs to a flag that takes no URL: the file of -o, the text of -H.
func isFlagValue(v *resolve.Value) bool {
	word := cmp.Or(v.Use, v.Node)
	if !word.OK() || word.File().Language != fact.Shell {
		return false
	}
	previous := ""
	for arg := range word.Parent().Args() {
		if arg == word {
			break
		}
		previous = arg.Name()
	}
	if strings.HasPrefix(previous, "--") {
		return slices.Contains([]string{"--output", "--header", "--data", "--referer", "--cacert", "--output-document", "--upload-file"}, previous)
	}
	return strings.HasPrefix(previous, "-") && strings.ContainsAny(previous[len(previous)-1:], "oHdTeP")
}
