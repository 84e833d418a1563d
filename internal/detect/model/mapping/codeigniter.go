package mapping

import (
	"cmp"
	"path"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// CodeIgniterPrefix returns the prefix of the default connection in the application that a file belongs to.
func CodeIgniterPrefix(e *resolve.Evaluator, file *fact.File) string {
	for folder := path.Dir(file.Path); ; folder = path.Dir(folder) {
		for _, name := range []string{"Config/Database.php", "app/Config/Database.php", "config/database.php"} {
			if settings := e.FileAt(path.Join(folder, name)); settings != nil {
				return firstPrefix(e, settings)
			}
		}
		if folder == path.Dir(folder) {
			return ""
		}
	}
}

func firstPrefix(e *resolve.Evaluator, settings *fact.File) string {
	for n := range settings.Root().Below(fact.Literal) {
		if n.Role() != fact.Key || !strings.EqualFold(n.Name(), "DBPrefix") {
			continue
		}
		// ['DBPrefix' => 'a_'], or $db['default']['dbprefix'] = 'a_'.
		given := cmp.Or(n.Parent().Kid(fact.Value), n.Parent().Parent().Kid(fact.Value))
		prefix, _ := e.Eval(given).WithDefaults().Constant()
		return prefix
	}
	return ""
}
