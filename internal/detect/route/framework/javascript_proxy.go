package framework

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/route/mount"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// readScriptProxies adds the rewrites of Vite's proxy, and of http-proxy-middleware, which the development servers of
// webpack, Angular and Vue use. They mirror what a deployment's proxy does.
func readScriptProxies(e *resolve.Evaluator, file *fact.File, found *mount.Found) {
	isSettings := file.Language == fact.JSON && strings.Contains(file.Path, "proxy")
	if file.Language.Family() != fact.JavaScript && !isSettings || file.Test {
		return
	}
	for options := range file.Root().Below(fact.Map) {
		if !options.Entry("target").OK() {
			continue
		}
		for _, rule := range e.Entries(e.Eval(options.Entry("pathRewrite"))) {
			addProxyRule(found, rule.Key.Text, rule.Value, options)
		}
		// rewrite: (path) => path.replace(/^\/api/, "")
		for call := range options.Entry("rewrite").Below(fact.Call) {
			if call.CallName() == "replace" {
				addProxyRule(found, call.Arg(0).Name(), e.Eval(call.Arg(1)), options)
			}
		}
	}
}

// addProxyRule takes the plain text at the start of a rule's regular expression for its prefix.
func addProxyRule(found *mount.Found, expression string, replacement *resolve.Value, options fact.Node) {
	prefix := strings.ReplaceAll(strings.TrimPrefix(expression, "^"), `\/`, "/")
	prefix = prefix[:strings.IndexAny(prefix+"(", `([.*+?\$`)]
	if text, ok := replacement.Constant(); ok && strings.HasPrefix(prefix, "/") && prefix != "/" {
		found.ForwardByRegexp(prefix, expression, text, options.At())
	}
}
