package source

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Text returns the text of a file that gives no facts, with no secret masked. It returns false for what nobody
// edits: binary and minified files, source maps, copies of libraries and models, and our own reports.
func Text(name string, data []byte) (string, bool) {
	text, ok := Decode(data)
	name = strings.ToLower(name)
	isMinified := lex.EndsWith(name, ".min.js", "-min.js", ".min.mjs", ".min.css", ".bundle.js", ".chunk.js")
	if !ok || isMinified || lex.EndsWith(name, ".js.map", ".css.map") {
		return "", false
	}
	if languageOf(name) == fact.JavaScript {
		// A script is kept out without a reason when it is minified or a library.
		if read, err := admit(name, fact.JavaScript, text); !read && err == nil {
			return "", false
		}
	}
	isMarkdownReport := strings.HasPrefix(text, "# shadowscan\n\n**") || strings.HasPrefix(text, "# RECON report\n")
	isOurs := isMarkdownReport || isReport(fact.JSON, text) || isReport(fact.Template, text)
	return text, !isOurs && !isModelCopy(name, text)
}
