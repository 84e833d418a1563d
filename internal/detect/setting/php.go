package setting

import (
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var phpFamily = family{
	language: fact.PHP, code: []func(*reader){(*reader).serverVariables},
	isSettings: isLaravelConfig, declare: (*reader).laravelConfig,
}

// requestPrefixes start the keys of $_SERVER that the web server sets.
var requestPrefixes = strings.Fields(`HTTP REQUEST_ SERVER_ REMOTE_ SCRIPT_ DOCUMENT_ QUERY_ PHP_ PATH_ CONTENT_
	CONTEXT_ REDIRECT_ ORIG_ GATEWAY_ AUTH_TYPE SSL_ UNIQUE_ID`)

// serverVariables reads $_SERVER['NAME'], which holds the environment beside what a request brought.
func (r *reader) serverVariables() {
	for n := range r.file.Root().Below(fact.Index) {
		key := n.Kid(fact.Key)
		if n.Kid(fact.Object).Name() != "$_SERVER" || key.Kind() != fact.Literal || n.Role() == fact.Target {
			continue
		}
		if IsCapitals(key.Name()) && !lex.StartsWith(key.Name(), requestPrefixes...) {
			isOptional := n.Parent().Has(fact.Fallback) || n.Parent().CallName() == "isset"
			r.read(resource.Env, key.Name(), key.At(), isOptional)
		}
	}
}

// isSymfonyTemplate tells the .env that Symfony commits as the list of variables. A machine's values go in .env.local.
func isSymfonyTemplate(scan *detect.Scan, file *fact.File) bool {
	return path.Base(file.Path) == ".env" && scan.Projects.Of(file.Path).Uses("symfony/dotenv")
}
