package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/scanner"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify FILE",
		Short: "Check a report's citations, or a plan's names, against the repository",
		Long: `Check each citation of a RECON report, a brief or an agent's research.json, and print each gap as closed,
candidate or open. In any other text, such as a plan, check the paths, columns and routes too.
It exits 1 if a citation fails, a name resolves to nothing, a gap is not closed, or there is nothing to check.
The repository is --root, else the one whose .grid holds FILE, else that of the current folder.`,
		Example: `  shadowscan verify "$(shadowscan recon)"
  shadowscan verify work/research.json --format json`,
		Args:        arguments(1, 1),
		Annotations: formats("text", "json"),
		RunE:        a.verify,
	}
}

func (a *app) verify(cmd *cobra.Command, args []string) error {
	repo, err := a.openFor(args[0])
	if err != nil {
		return err
	}
	return a.showVerdict(repo.Verify(cmd.Context(), args[0], scanner.VerifyOptions{JSON: a.format == "json"}))
}

func (a *app) reviewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "review BRIEF [REV]",
		Short: "Hold a change against its brief",
		Long: `Compare the work tree with its merge base with REV (default HEAD), and hold the change against BRIEF,
a file that brief wrote. It lists the brief's files, sites and contracts that the change leaves untouched, and the tests
to run. It exits 1 where diff would.`,
		Example: `  shadowscan brief -o ../brief.md "rename users.email"
  shadowscan review ../brief.md origin/main`,
		Args:        arguments(1, 2),
		Annotations: formats("text", "json"),
		RunE: func(cmd *cobra.Command, args []string) error {
			repo, err := a.openFor(args[0])
			if err != nil {
				return err
			}
			options := scanner.ReviewOptions{Base: strings.Join(args[1:], ""), JSON: a.format == "json"}
			return a.showVerdict(repo.Review(cmd.Context(), args[0], options))
		},
	}
}

// openFor opens the repository that a document is about. The document is no part of it: it spells all its names.
func (a *app) openFor(document string) (*scanner.Repository, error) {
	file, err := filepath.Abs(document)
	if err != nil {
		return nil, err
	}
	if at := strings.LastIndex(filepath.ToSlash(file), "/.grid/"); at > 0 && a.root == "" {
		a.root = file[:at]
	}
	a.unread = append(a.unread, document)
	return a.open(nil)
}

func (a *app) showVerdict(verdict string, passed bool, err error) error {
	if err != nil {
		return err
	}
	if err := a.emitText(verdict); err != nil || passed {
		return err
	}
	return errFailed
}
