package framework

import (
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// readSymfonyNames finds the routes that the firewalls in security.yaml name.
func readSymfonyNames(e *resolve.Evaluator, file *fact.File, found *resource.Found) {
	if file.Language != fact.YAML {
		return
	}
	for option := range file.Root().Kid(fact.Body).Entry("security").Entry("firewalls").Below(fact.Pair) {
		key := option.Kid(fact.Key).Name()
		isOfLogout := option.Enclosing(fact.Pair).Kid(fact.Key).Name() == "logout" && lex.Among(key, "path target")
		if isOfLogout || lex.Among(key, "login_path check_path default_target_path failure_path check_route") {
			useName(e.Eval(option), found)
		}
	}
}
