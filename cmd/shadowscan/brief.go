package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/scout/issue"
	"github.com/shadowscan/shadowscan/scanner"
)

func (a *app) briefCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "brief [TASK]",
		Short: "Gather a planner's context for one task",
		Long: `Print the files that a task is likely to change, with their symbols, callers, tests and hidden contracts;
what needs research; and how the work splits. Answers to research are kept in .grid/research_cache, except with -o or
--format json. With --issue the task is a tracker item, and the context.json that verify needs is written too: to
--context, else beside the file of -o, else under .grid.`,
		Example: `  shadowscan brief "add a due date to invoices"
  shadowscan brief --format json "rename users.email"
  gh issue view 12 --json number,title,body,comments | shadowscan brief --issue -
  shadowscan brief --researcher ./look-up.sh "add Stripe webhooks"`,
		Annotations: formats("markdown", "json"),
	}
	budget, flags := addBudgetFlag(cmd), cmd.Flags()
	// This flag alone names the command: neither .shadowscan.yaml nor the environment can.
	researcher := flags.String("researcher", "",
		"shell `command` that answers a need: JSON on stdin, Markdown on stdout")
	itemFile := flags.String("issue", "", "JSON `file` of a tracker item, as gh issue view prints it; - for stdin")
	contextFile := flags.String("context", "", "write the item's context.json to this `file`")
	cmd.Args = func(cmd *cobra.Command, words []string) error {
		if *itemFile != "" {
			return nil
		} else if *contextFile != "" {
			return errors.New("--context needs --issue")
		}
		return arguments(1, -1)(cmd, words)
	}
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		data, item, err := readIssue(*itemFile)
		if err != nil {
			return err
		}
		repo, err := a.open(nil)
		if err != nil {
			return err
		}
		var warnings strings.Builder
		text, err := repo.Brief(cmd.Context(), strings.Join(words, " "), scanner.BriefOptions{
			JSON: a.format == "json", Budget: *budget, Issue: data,
			Researcher: *researcher, UpdateCache: a.writesGrid(), Warnings: &warnings,
		})
		for line := range strings.Lines(warnings.String()) {
			a.warn("%s", strings.TrimSpace(line))
		}
		if err == nil && item != nil {
			err = a.saveContext(item, *contextFile)
		}
		if err != nil {
			return err
		}
		return a.emitText(text)
	}
	return cmd
}

// readIssue reads a tracker item before the scan, so that a bad one costs no wait. Without a name there is none.
func readIssue(name string) (data []byte, item *issue.Issue, err error) {
	if name == "" {
		return nil, nil, nil
	}
	source := os.Stdin
	if name != "-" {
		if source, err = os.Open(name); err != nil {
			return nil, nil, fmt.Errorf("cannot read --issue %s: %w", name, cause(err))
		}
		defer func() { _ = source.Close() }()
	}
	if data, err = io.ReadAll(io.LimitReader(source, issue.MaxSize+1)); err == nil {
		item, err = issue.Parse(data)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read --issue %s: %w", name, cause(err))
	}
	return data, item, nil
}

// saveContext writes an item's context.json, and says where.
func (a *app) saveContext(item *issue.Issue, name string) (err error) {
	if !a.toStdout() {
		name = cmp.Or(name, filepath.Join(filepath.Dir(a.output), issue.ContextName))
	}
	switch {
	case name != "":
		// It is written as -o's file is: whole, and through no link that leaves the repository.
		beside := &app{output: name, root: a.root, repo: a.repo}
		err = beside.emit(func(w io.Writer) error {
			old, _ := os.ReadFile(name)
			content, err := item.Context(old)
			if err == nil {
				_, err = w.Write(content)
			}
			return err
		})
	case a.writesGrid():
		name, err = item.Save(a.repo.Root)
	default:
		a.warn("no context.json was written; --context names a place for it")
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; --context names another place for the item's %s", err, issue.ContextName)
	}
	a.warn("wrote %s; put research.json beside it for verify", name)
	return nil
}
