// Package config reads the user's settings from .shadowscan.yaml.
//
// That file comes with the scanned code, so no setting names a place to write or a program to run.
package config

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/shadowscan/shadowscan/report"
)

// FileName is the settings file, at the root of the scanned tree.
const FileName = ".shadowscan.yaml"

// Off stands in a risk's place for a rule that reports nothing.
const Off report.Risk = "off"

// Settings is the content of the settings file. An "is" tag names the check that a field's values pass.
type Settings struct {
	// Exclude holds the patterns of the paths that are not read.
	Exclude []string `yaml:"exclude" is:"pattern"`
	// Rules gives each listed rule another risk, or Off.
	Rules     map[string]report.Risk `yaml:"rules" is:"level"`
	Overrides []Override             `yaml:"overrides"`
	// Services holds the outside hosts that the team knows of; "*." stands for any subdomain.
	Services []string `yaml:"services" is:"host"`
	Helpers  []Helper `yaml:"helpers"`
	Kinds    []Kind   `yaml:"kinds"`
	// MinRisk and FailOn are empty where the file leaves them to the command.
	MinRisk    report.Risk `yaml:"min_risk" is:"risk"`
	FailOn     report.Risk `yaml:"fail_on" is:"threshold"`
	Similarity bool        `yaml:"similarity"`
	Research   Research    `yaml:"research"`
}

// Override changes rules below some paths. A later one beats an earlier one.
type Override struct {
	Paths []string               `yaml:"paths" is:"pattern" required:"true"`
	Rules map[string]report.Risk `yaml:"rules" is:"level" required:"true"`
}

// Helper is a function of the team's own, one of whose arguments names a resource.
type Helper struct {
	// Call is the function's name, with as many dotted qualifiers before it as tell it from others.
	Call     string   `yaml:"call" is:"name" required:"true"`
	Argument Argument `yaml:"argument" is:"argument"`
	// Kind is a kind of resource, or "sql" for a whole statement.
	Kind string `yaml:"kind" is:"kind" required:"true"`
	// Access is empty where the kind's usual one applies.
	Access report.Access `yaml:"access" is:"access"`
}

// Argument picks one argument of a call. Its zero value is the first.
type Argument struct {
	// Index counts from 0, though the file counts from 1. It means nothing when Name is set.
	Index int
	Name  string
}

// UnmarshalYAML reads a number or a name.
func (a *Argument) UnmarshalYAML(node *yaml.Node) error {
	if number, err := strconv.Atoi(node.Value); err == nil {
		a.Index = number - 1
	} else {
		a.Name = node.Value
	}
	return nil
}

// Research steers recon and brief.
type Research struct {
	Enabled    bool       `yaml:"enabled"`
	Scout      Scout      `yaml:"scout"`
	Cache      Cache      `yaml:"cache"`
	Researcher Researcher `yaml:"researcher"`
}

// Cache steers the cache of research.
type Cache struct {
	Enabled  bool `yaml:"enabled"`
	TTLHours int  `yaml:"ttl_hours"`
}

// Researcher holds the limits of the command that answers research needs. Only a flag can name that command.
type Researcher struct {
	// TimeoutSeconds is 0 for no limit.
	TimeoutSeconds int `yaml:"timeout_seconds"`
	MaxParallel    int `yaml:"max_parallel"`
	MaxNeeds       int `yaml:"max_needs"`
}

// Scout steers recon.
type Scout struct {
	Enabled        bool `yaml:"enabled"`
	TimeoutSeconds int  `yaml:"timeout_seconds"`
	// MaxFilesAnalyzed is 0 for no limit.
	MaxFilesAnalyzed int      `yaml:"max_files_analyzed"`
	DepthLimit       int      `yaml:"depth_limit"`
	SkipDirs         []string `yaml:"skip_dirs" is:"name"`
}

// Default returns the settings of a tree without a settings file.
func Default() Settings {
	return Settings{
		Similarity: true,
		Research: Research{
			Enabled: true,
			Scout: Scout{
				Enabled:        true,
				TimeoutSeconds: 120,
				DepthLimit:     4,
				SkipDirs:       []string{"node_modules", ".git", "dist", "build"},
			},
			Cache:      Cache{Enabled: true, TTLHours: 24},
			Researcher: Researcher{TimeoutSeconds: 300, MaxParallel: 3, MaxNeeds: 6},
		},
	}
}

// Excludes tells whether a file or folder, given by its path below the root, is left unread.
func (s Settings) Excludes(file string) bool { return matchesAny(s.Exclude, file) }

// Risk returns the risk of a rule's finding in a file, given its usual one. It is not ok where the rule is off.
func (s Settings) Risk(rule, file string, usual report.Risk) (risk report.Risk, ok bool) {
	risk = usual
	if set, found := s.Rules[rule]; found {
		risk = set
	}
	for _, override := range s.Overrides {
		if set, found := override.Rules[rule]; found && matchesAny(override.Paths, file) {
			risk = set
		}
	}
	return risk, risk != Off
}

// KnowsService tells whether Services names a host.
func (s Settings) KnowsService(host string) bool {
	host = strings.ToLower(host)
	return slices.ContainsFunc(s.Services, func(service string) bool {
		service = strings.ToLower(service)
		domain, wild := strings.CutPrefix(service, "*")
		return host == service || wild && strings.HasSuffix(host, domain)
	})
}

// matchesAny reads patterns as .gitignore does: one that matches a folder matches all below it.
func matchesAny(patterns []string, file string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = fromRoot(pattern)
		return doublestar.MatchUnvalidated(pattern, file) || doublestar.MatchUnvalidated(pattern+"/**", file)
	})
}

// fromRoot writes a pattern for whole paths. One without an inner slash matches at any depth.
func fromRoot(pattern string) string {
	pattern = strings.TrimSuffix(pattern, "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	return strings.TrimPrefix(path.Clean(pattern), "/")
}
