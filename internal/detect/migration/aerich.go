package migration

import (
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// readAerich reads the migrations of Tortoise's Aerich, whose upgrade returns its SQL.
func readAerich(w *walker) *migration {
	upgrade := member(w.file.Root(), "upgrade")
	if upgrade.Kind() != fact.Func || !mentions(w.file, "BaseDBAsyncClient") {
		return nil
	}
	w.use(func(c *value) *value {
		if strings.HasPrefix(c.text, "execute_") {
			return w.execute(c.item(0), c)
		}
		return nil
	})
	if returned := w.enter(functionOf(upgrade)); code.ReturnedBy(upgrade).OK() {
		w.at = code.ReturnedBy(upgrade).At()
		w.execute(returned, &value{kind: call, node: upgrade})
	}
	return w.migration()
}
