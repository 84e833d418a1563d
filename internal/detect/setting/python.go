package setting

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var pythonFamily = family{
	language: fact.Python, code: []func(*reader){(*reader).pydantic, (*reader).pythonProbes},
	isSettings: isDjangoSettings, declare: (*reader).djangoSettings,
}

// isDjangoSettings recognises a settings module by Django's own names, or by its import of all of another.
func isDjangoSettings(file *fact.File, folder, name string) bool {
	if !strings.Contains(name, "settings") && !strings.HasSuffix(folder, "/settings/") {
		return false
	}
	for n := range file.Root().Below(fact.Import) {
		if n.Name() == "*" && lex.EndsWith(n.Kid(fact.Source).Name(), "base", "settings", "common") {
			return true
		}
	}
	return file.Root().Mentions("INSTALLED_APPS", "ROOT_URLCONF", "ALLOWED_HOSTS", "DATABASES")
}

func (r *reader) djangoSettings() { r.capitals(r.file.Root()) }

// pythonProbes reads `"NAME" in os.environ`, and getattr or hasattr on Django's settings.
func (r *reader) pythonProbes() {
	r.probes("os.environ")
	for call := range r.file.Root().Below(fact.Call) {
		key := call.Arg(1)
		takesAttribute := strings.HasSuffix(call.CallName(), "attr") && key.Kind() == fact.Literal
		if takesAttribute && r.Eval(call.Arg(0)).Is("django.conf.settings") {
			r.read(resource.Config, key.Name(), key.At(), true)
		}
	}
}
