package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/text/near"
)

// completionCommand stands in for cobra's own, which answers an unknown shell with its help and status 0.
func completionCommand() *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the completion script for bash, zsh, fish or powershell",
		Example: `  source <(shadowscan completion bash)
  shadowscan completion zsh > "${fpath[1]}/_shadowscan"
  shadowscan completion fish > ~/.config/fish/completions/shadowscan.fish`,
		Args:      arguments(1, 1),
		ValidArgs: shells,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch root := cmd.Root(); args[0] {
			case "bash":
				return root.GenBashCompletionV2(os.Stdout, true)
			case "zsh":
				return root.GenZshCompletion(os.Stdout)
			case "fish":
				return root.GenFishCompletion(os.Stdout, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(os.Stdout)
			}
			return near.Check("shell", args[0], shells)
		},
	}
}
