package main

import (
	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/serve/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the same answers as MCP tools, on stdio",
		Long: `Serve the commands that answer questions to a coding agent, over the Model Context Protocol.
The tools only read, and only below the root. Each answer is of the files as they are when it is asked for.
It is short text, unless the call asks for JSON or the server runs with --format json.`,
		Example: `  shadowscan mcp --root ~/src/shop
  claude mcp add shadowscan -- shadowscan mcp`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return mcp.Serve(cmd.Context(), a.options(nil), currentVersion(), a.format == "json")
		},
	}
}
