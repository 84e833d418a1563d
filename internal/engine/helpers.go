package engine

import (
	"github.com/shadowscan/shadowscan/internal/catalog"
	"github.com/shadowscan/shadowscan/internal/repo/config"
	"github.com/shadowscan/shadowscan/internal/resource"
)

// helperRows writes the team's own helpers as rows of the catalogue.
func helperRows(helpers []config.Helper) *catalog.Library {
	own := &catalog.Library{Name: config.FileName}
	for _, helper := range helpers {
		argument := catalog.Argument{Position: helper.Argument.Index}
		if helper.Argument.Name != "" {
			argument = catalog.Argument{Position: -1, Keyword: []string{helper.Argument.Name}}
		}
		row := catalog.Row{Call: []string{helper.Call}, Guess: true, Library: own}
		switch kind := resource.Kind(helper.Kind); kind {
		case "sql":
			row.SQL = &catalog.SQL{Argument: argument}
		case resource.Route, resource.Service:
			row.Names = &catalog.Names{Kind: "request", Argument: argument, Access: string(helper.Access)}
		default:
			row.Names = &catalog.Names{Kind: helper.Kind, Argument: argument, Access: string(helper.Access)}
		}
		own.Rows = append(own.Rows, row)
	}
	return own
}
