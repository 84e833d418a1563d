package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
	"github.com/shadowscan/shadowscan/scanner"
)

// app holds the flags that all commands share, and the state of one run.
type app struct {
	format, output, root, baseline, cacheDir string
	minRisk, failOn                          string
	rules                                    []string
	all, verbose, noSimilarity, noCache      bool

	// common is the set of those flags, and fromEnv names the variable that gave each its value, if one did.
	common   *pflag.FlagSet
	fromEnv  map[string]string
	progress progressLine
	// hidesSimilarity is set when the output would not show what the similarity layer finds.
	hidesSimilarity bool
	// earlier is the content of the baseline.
	earlier *report.Report
	// unread holds the files of the command's own that no scan reads.
	unread []string
	// repo is the repository that the command has opened, if any.
	repo *scanner.Repository
	// caching writes a scan to the cache while its report is printed.
	caching sync.WaitGroup
}

var (
	risks      = []string{"high", "medium", "low"}
	thresholds = []string{"high", "medium", "low", "none"}
)

func (a *app) addCommonFlags(root *cobra.Command) {
	a.common = root.PersistentFlags()
	a.common.StringVarP(&a.format, "format", "f", "",
		"output `format`; by default that of -o's extension, else the command's first")
	a.common.StringVarP(&a.output, "output", "o", "", "write the result to `file`, whole or not at all")
	a.common.StringVar(&a.minRisk, "min-risk", "",
		"lowest `risk` to show: high, medium or low (default medium; low for json)")
	a.common.StringVar(&a.failOn, "fail-on", "",
		"exit 1 from this `risk`: high, medium, low or none (default none; high for diff)")
	a.common.StringSliceVar(&a.rules, "rule", nil, "list every finding of this `rule`, and no others; may be repeated")
	a.common.StringVar(&a.baseline, "baseline", "", "leave out the findings in `file`, an earlier JSON report")
	a.common.BoolVar(&a.all, "all", false, "print everything, not only the first 80 lines' worth")
	a.common.StringVar(&a.root, "root", "", "`folder` to read (default: the nearest with .shadowscan.yaml or .git)")
	a.common.BoolVar(&a.noSimilarity, "no-similarity", false, "do not build the similarity index")
	a.common.BoolVar(&a.noCache, "no-cache", false, "neither read nor write the cache")
	a.common.StringVar(&a.cacheDir, "cache-dir", "", "`folder` of the cache (default: in the user's cache folder)")
	a.common.BoolVarP(&a.verbose, "verbose", "v", false, "add each layer's counts, and the cache's hits and misses")

	completions := map[string]cobra.CompletionFunc{
		"min-risk": cobra.FixedCompletions(risks, cobra.ShellCompDirectiveNoFileComp),
		"fail-on":  cobra.FixedCompletions(thresholds, cobra.ShellCompDirectiveNoFileComp),
		"rule":     cobra.FixedCompletions(ruleIDs(), cobra.ShellCompDirectiveNoFileComp),
		"format": func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
			return formatsOf(cmd), cobra.ShellCompDirectiveNoFileComp
		},
	}
	for name, complete := range completions {
		cobra.CheckErr(root.RegisterFlagCompletionFunc(name, complete))
	}
}

// formats makes the annotation that lists a command's formats, its default first.
func formats(names ...string) map[string]string {
	return map[string]string{"formats": strings.Join(names, " ")}
}

func formatsOf(cmd *cobra.Command) []string { return strings.Fields(cmd.Annotations["formats"]) }

var formatOfExtension = map[string]string{
	".json": "json", ".sarif": "sarif", ".html": "html", ".md": "markdown", ".dot": "dot", ".mmd": "mermaid",
}

// settleFlags fills in the common flags from the environment, and checks them before any work is done.
func (a *app) settleFlags(cmd *cobra.Command, _ []string) error {
	if err := a.readEnvironment(); err != nil {
		return err
	}
	known := formatsOf(cmd)
	if len(known) == 0 {
		return nil
	}
	if implied := formatOfExtension[strings.ToLower(filepath.Ext(a.output))]; slices.Contains(known, implied) {
		a.format = cmp.Or(a.format, implied)
	}
	a.format = cmp.Or(a.format, known[0])
	return cmp.Or(
		a.checkChoice("format", "format", a.format, known),
		a.checkChoice("min-risk", "risk", a.minRisk, risks),
		a.checkChoice("fail-on", "risk", a.failOn, thresholds),
		a.checkRules(),
		a.checkOutput(),
		a.loadBaseline(),
	)
}

func (a *app) readEnvironment() (err error) {
	a.fromEnv = map[string]string{}
	a.common.VisitAll(func(flag *pflag.Flag) {
		variable := "SHADOWSCAN_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := os.Getenv(variable)
		if flag.Changed || value == "" {
			return
		}
		a.fromEnv[flag.Name] = variable
		if a.common.Set(flag.Name, value) != nil {
			err = fmt.Errorf("%s: %q is neither true nor false", variable, value)
		}
	})
	return err
}

func (a *app) checkChoice(flag, what, value string, known []string) error {
	if value == "" {
		return nil
	}
	if err := near.Check(what, value, known); err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(a.fromEnv[flag], "--"+flag), err)
	}
	return nil
}

func (a *app) checkRules() (err error) {
	for _, id := range a.rules {
		err = cmp.Or(err, a.checkChoice("rule", "rule", id, ruleIDs()))
	}
	return err
}

// flagError adds the nearest flag, and where to find them all, to the parser's complaint.
func flagError(cmd *cobra.Command, err error) error {
	if typed, ok := strings.CutPrefix(err.Error(), "unknown flag: --"); ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		if nearest := near.Name(typed, names); nearest != "" {
			return fmt.Errorf("%w; the nearest is --%s", err, nearest)
		}
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// arguments accepts from least to most arguments, or any number from least when most is negative.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		problem := "an argument is missing"
		if len(args) >= least {
			if most < 0 || len(args) <= most {
				return nil
			}
			problem = fmt.Sprintf("unexpected argument %q", args[most])
		}
		return fmt.Errorf("%s\nUsage: %s\nExamples:\n%s", problem, cmd.UseLine(), cmd.Example)
	}
}
