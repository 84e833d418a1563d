package main

import (
	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/serve/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the same answers as MCP tools, on stdio",
		Long: `Serve scan, impact, search, diff, recon, brief and verify to a coding agent over the Model Context Protocol.
The tools only read, and only below the root. Each answer is of the files as they are when it is asked for.`,
		Example: `  shadowscan mcp --root ~/src/shop
  claude mcp add shadowscan -- shadowscan mcp`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return mcp.Serve(cmd.Context(), a.options(nil), currentVersion())
		},
	}
}
