package engine

import (
	"github.com/shadowscan/shadowscan/internal/config"
	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/library"
)

// helperRows writes the team's own helpers as rows of the catalogue.
func helperRows(helpers []config.Helper) *library.Library {
	own := &library.Library{Name: config.FileName}
	for _, helper := range helpers {
		argument := library.Argument{Position: helper.Argument.Index}
		if helper.Argument.Name != "" {
			argument = library.Argument{Position: -1, Keyword: []string{helper.Argument.Name}}
		}
		row := library.Row{Call: []string{helper.Call}, Guess: true, Library: own}
		switch kind := detect.Kind(helper.Kind); kind {
		case "sql":
			row.SQL = &library.SQL{Argument: argument}
		case detect.Route, detect.Service:
			row.Names = &library.Names{Kind: "request", Argument: argument, Access: string(helper.Access)}
		default:
			row.Names = &library.Names{Kind: helper.Kind, Argument: argument, Access: string(helper.Access)}
		}
		own.Rows = append(own.Rows, row)
	}
	return own
}
