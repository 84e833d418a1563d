package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/internal/repo/cache"
	"github.com/shadowscan/shadowscan/internal/serve/hook"
	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

// hook is diff for a coding agent's host. It never exits 2, which a host takes for an order to stop the agent.
func (a *app) hook(cmd *cobra.Command, args []string, options scanner.DiffOptions) error {
	var event hook.Event
	if !isTerminal(os.Stdin) {
		event = hook.ReadEvent(os.Stdin)
	}
	news, err := a.news(cmd, args, options, event)
	if err == nil {
		news, err = event.Reply(news)
	}
	if err == nil {
		err = a.emitText(news)
	}
	if err != nil {
		a.warn("%v", err)
		return errFailed
	}
	return nil
}

func (a *app) news(cmd *cobra.Command, args []string, sides scanner.DiffOptions, event hook.Event) (string, error) {
	var paths []string
	if len(args) > 0 {
		sides.Base, paths = args[0], args[1:]
	}
	options := a.options(paths)
	if options.KeepIgnoring = true; a.root == "" && len(paths) == 0 {
		options.Dir = event.Folder
	}
	repo, err := scanner.Open(options)
	if err != nil {
		return "", err
	}
	change, err := repo.DiffWith(cmd.Context(), sides)
	if err != nil {
		return "", err
	}
	a.applyBaseline(change)
	var memory *cache.Cache
	if !a.noCache {
		// Without a cache the hook only says more.
		memory, _ = cache.Open(a.cacheDir)
	}
	return hook.News(change, report.Options{
		Command: "diff", Rules: scanner.Rules(), FailOn: cmp.Or(report.Risk(a.failOn), repo.FailOn),
		MinRisk: cmp.Or(report.Risk(a.minRisk), repo.MinRisk, report.Medium),
	}, memory, repo.Root, event)
}
