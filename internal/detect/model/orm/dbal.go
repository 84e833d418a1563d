package orm

import (
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func dbal() *model.Library {
	return &model.Library{
		Language: php,
		Rows:     []string{"php/doctrine-dbal.yaml"},
		Mentions: []string{`Doctrine\DBAL`, "IDBConnection"},
		Columns:  true,
		Starts: func(r *model.Reader, call fact.Node) bool {
			on := call.Receiver()
			return lex.Among(call.CallName(), "createQueryBuilder getQueryBuilder insert update delete") &&
				(r.Eval(on).Is("Doctrine.DBAL.Connection", "OCP.IDBConnection") ||
					on.CallName() == "getConnection" && call.CallName() == "createQueryBuilder")
		},
	}
}
