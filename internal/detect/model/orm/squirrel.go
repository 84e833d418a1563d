package orm

import (
	"github.com/shadowscan/shadowscan/internal/detect/model"
	"github.com/shadowscan/shadowscan/internal/detect/model/code"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

func squirrel() *model.Library {
	return &model.Library{
		Language: golang,
		Rows:     []string{"go/squirrel.yaml"},
		Mentions: []string{"/squirrel"},
		Columns:  true,
		Starts: func(r *model.Reader, call fact.Node) bool {
			callee := r.Eval(call.Kid(fact.Callee))
			isBare := callee.Ambient && !call.Receiver().OK()
			isDotImported := isBare && code.ImportsAll(call.File(), "github.com/Masterminds/squirrel")
			return isDotImported || callee.Is("github.com.*.squirrel.*")
		},
	}
}
