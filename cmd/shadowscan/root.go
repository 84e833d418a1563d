package main

import (
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/shadowscan/shadowscan/scanner"
)

// version is set by the release build.
var version string

// Help lists the commands as they are added, the most used first.
func init() { cobra.EnableCommandSorting = false }

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "" {
		return strings.Trim(strings.TrimPrefix(info.Main.Version, "v"), "()")
	}
	return version
}

func (a *app) rootCommand() *cobra.Command {
	root := a.scanCommand()
	root.Use = "shadowscan [PATH...]"
	root.Long = `shadowscan finds shadow dependencies: the tables, columns, JSON keys, env variables, routes and paths
that code names in strings, where "find references" and "rename" do not look. With no command, it scans.

Each flag below can also be set as a variable: --fail-on is SHADOWSCAN_FAIL_ON.
Exit status: 0 done; 1 a finding at or above --fail-on, or a failed verify; 2 an error.`
	root.Example = `  shadowscan                       scan the current folder
  shadowscan impact users.email    what breaks if this column is renamed?
  shadowscan diff origin/main      what does this branch break?
  shadowscan -o map.html           draw the map`
	root.Version = currentVersion()
	root.SetVersionTemplate("shadowscan {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentPreRunE = a.settleFlags
	root.SetFlagErrorFunc(flagError)
	a.addCommonFlags(root)

	root.AddCommand(
		a.scanCommand(), a.impactCommand(), a.diffCommand(), a.renameCommand(),
		a.listCommand(), a.traceCommand(), a.unusedCommand(), a.explainCommand(),
		a.searchCommand(), a.graphCommand(), a.linkCommand(),
		a.reconCommand(), a.briefCommand(), a.verifyCommand(), a.reviewCommand(),
		a.mcpCommand(), a.lspCommand(),
		a.rulesCommand(), a.initCommand(),
	)
	root.AddCommand(a.cacheCommand(), completionCommand())
	for _, cmd := range append(root.Commands(), root) {
		if known := formatsOf(cmd); len(known) > 1 {
			cmd.Long += "\n\nFormats: " + strings.Join(known, ", ") + "."
		}
	}
	return root
}

// options turns the common flags into the scanner's.
func (a *app) options(paths []string) scanner.Options {
	options := scanner.Options{Root: a.root, Paths: paths, NoCache: a.noCache, CacheDir: a.cacheDir}
	if !a.toStdout() {
		options.Skip = append(options.Skip, a.output)
	}
	if a.baseline != "" {
		options.Skip = append(options.Skip, a.baseline)
	}
	if a.hidesSimilarity || a.common.Changed("no-similarity") {
		options.Similarity = new(!a.noSimilarity && !a.hidesSimilarity)
	}
	return options
}

// open opens the repository that the paths lie in, and shows progress while it is read.
func (a *app) open(paths []string) (*scanner.Repository, error) {
	options := a.options(paths)
	options.Background = a.caching.Go
	if isTerminal(os.Stderr) {
		options.Progress = a.progress.show
	}
	repo, err := scanner.Open(options)
	a.repo = repo
	return repo, err
}

// noteCacheUse tells on stderr how the cache did, since the result itself must not depend on the cache.
func (a *app) noteCacheUse() {
	if a.verbose && a.repo != nil && !a.noCache {
		hits, misses := a.repo.CacheUse()
		a.warn("cache: %d hits, %d misses", hits, misses)
	}
}
