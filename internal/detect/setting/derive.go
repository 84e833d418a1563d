package setting

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/project"
)

// derivation says how a project's library makes env variables of config keys, as Viper does.
type derivation struct {
	prefix    string
	automatic bool
}

func (r *Result) findDerivations(scan *detect.Scan) {
	r.derivations = map[*project.Project]derivation{}
	for _, file := range scan.Files {
		for _, match := range scan.Matches(file) {
			row := match.Row.Setting
			if row == nil || !row.EnvPrefix && !row.Automatic || file.Test {
				continue
			}
			own := scan.Projects.Of(file.Path)
			d := r.derivations[own]
			if d.automatic = d.automatic || row.Automatic; row.EnvPrefix {
				d.prefix, _ = scan.NewEvaluator().Eval(match.Node.Arg(0)).Constant()
			}
			r.derivations[own] = d
		}
	}
}

// derived reads the variable that overrides the key which a call names.
func (r *reader) derived(call fact.Node, always bool) {
	d := r.result.derivations[r.Projects.Of(r.file.Path)]
	value := r.Eval(call.Arg(0))
	key, ok := value.Constant()
	if ok && !call.Arg(1).OK() && (always || d.automatic && !IsCapitals(key)) {
		name := strings.ReplaceAll(strings.ReplaceAll(join(d.prefix, "_", key), ".", "_"), "-", "_")
		r.assumeRead(strings.ToUpper(name), value.Place())
	}
}
