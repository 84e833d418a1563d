package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

func (a *app) renameCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rename TARGET NAME",
		Short: "Print a patch that gives a resource a new name",
		Long: `Print a patch for git apply that respells every site that the scan is sure of, each in its own casing.
Nothing is written, and past migrations are left alone. What is left to check goes to stderr.`,
		Example: `  shadowscan rename users.email email_address | git apply
  shadowscan rename route-name:shop:cart basket -o rename.patch`,
		Args:        arguments(2, 2),
		Annotations: formats("patch"),
		RunE: func(cmd *cobra.Command, args []string) error {
			repo, err := a.open(nil)
			if err != nil {
				return err
			}
			options := scanner.RenameOptions{Target: args[0], Name: args[1], Prefix: pathInRepository(repo.Root)}
			renaming, err := repo.Rename(cmd.Context(), options)
			if err != nil {
				return err
			}
			if err := a.emitText(renaming.Patch); err != nil {
				return err
			}
			a.warn("%s becomes %s: %s", renaming.From, renaming.To, describePatch(renaming))
			if renaming.NeedsMigration {
				a.warn("past migrations are left alone; add one that renames it")
			}
			return report.Render(os.Stderr, renaming.Left, report.Options{Command: "rename", All: true})
		},
	}
}

func describePatch(renaming *scanner.Renaming) string {
	switch {
	case renaming.Patch == "":
		return "no site could be respelled, so the patch is empty"
	case renaming.Moves > 0:
		return fmt.Sprintf("places respelled: %d, files moved: %d", renaming.Edits, renaming.Moves)
	}
	return fmt.Sprintf("places respelled: %d", renaming.Edits)
}
