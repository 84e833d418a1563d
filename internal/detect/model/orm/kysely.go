package orm

import (
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func kysely() *model.Library {
	return &model.Library{
		Language: javaScript,
		Rows:     []string{"javascript/kysely.yaml"},
		Mentions: []string{"kysely"},
		Columns:  true,
		Starts: func(_ *model.Reader, call fact.Node) bool {
			return lex.Among(call.CallName(), "selectFrom insertInto updateTable deleteFrom replaceInto")
		},
	}
}
