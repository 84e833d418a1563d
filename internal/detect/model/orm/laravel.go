package orm

import (
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/detect/model/naming"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

func laravelBuilder() *model.Library {
	return &model.Library{
		Language: php,
		Rows:     []string{"php/laravel-queries.yaml"},
		Mentions: []string{"DB::", `Illuminate\Database`},
		Columns:  true,
		Starts: func(r *model.Reader, call fact.Node) bool {
			if !lex.Among(call.CallName(), "table query") || call.CallName() == "query" && call.Arg(0).OK() {
				return false
			}
			root := code.Innermost(call).Receiver()
			isFacade := lex.Among(naming.LastWord(root.Name()), "DB Capsule")
			return isFacade || r.Eval(root).Is("Illuminate.Database.*", "Illuminate.Support.Facades.DB")
		},
	}
}
