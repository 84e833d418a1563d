package setting

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Role says what a file is to the settings.
type Role uint8

// The roles.
const (
	// Unrelated is code, or data that is no settings.
	Unrelated Role = iota
	// Template lists the variables that a person is to set: .env.example.
	Template
	// LocalEnv is the env file of one machine or of the tests, and EnvFile any other.
	LocalEnv
	EnvFile
	// Settings holds config keys.
	Settings
	// Compose is a compose file, and Deployment any other file that runs the code: a Dockerfile or a workflow.
	Compose
	Deployment
)

func (r *Result) assignRoles(scan *detect.Scan) {
	loaded := map[string]bool{}
	for _, names := range resolve.EachFile(scan.Program, pass.New("settings files"), settingsNamedIn) {
		insert(loaded, names)
	}
	r.roles = map[*fact.File]Role{}
	for _, file := range scan.Files {
		role := roleOf(file, loaded[path.Base(file.Path)])
		if isSymfonyTemplate(scan, file) {
			role = Template
		}
		if role != Unrelated {
			r.roles[file] = role
		}
		if role == Template && !file.Test {
			r.Templates = append(r.Templates, file)
		}
	}
}

// settingsNamedIn returns the names of the YAML, TOML and INI files that the application's code spells.
func settingsNamedIn(_ *resolve.Evaluator, file *fact.File) []string {
	if !file.Language.IsCode() || file.Test || file.Language.Traits().Commands {
		return nil
	}
	var names []string
	for literal := range file.Root().Below(fact.Literal) {
		if name := literal.Name(); lex.EndsWith(name, ".yaml", ".yml", ".toml", ".ini", ".properties", ".cfg") {
			names = append(names, name[strings.LastIndexAny(name, `/\:`)+1:])
		}
	}
	return names
}

func roleOf(file *fact.File, isLoaded bool) Role {
	folder, name := path.Split("/" + strings.ToLower(file.Path))
	switch file.Language {
	case fact.Dotenv:
		return envRole(name)
	case fact.Dockerfile, fact.Terraform, fact.Procfile:
		return Deployment
	case fact.YAML, fact.JSON, fact.TOML, fact.Properties:
		return dataRole(file, folder, name, isLoaded)
	}
	if isSettings := familyOf(file).isSettings; isSettings != nil && isSettings(file, folder, name) {
		return Settings
	}
	return Unrelated
}

func envRole(name string) Role {
	switch {
	case lex.ContainsAny(name, "example", "sample", "template", ".dist", "default", ".tpl", ".tmpl", ".schema"):
		return Template
	case name == ".env" || lex.ContainsAny(name, ".local", ".test", ".e2e"):
		return LocalEnv
	}
	return EnvFile
}

func dataRole(file *fact.File, folder, name string, isLoaded bool) Role {
	has := func(key string) bool {
		for document := range file.Root().Kids(fact.Body) {
			if document.Entry(key).OK() {
				return true
			}
		}
		return false
	}
	isManifest := has("apiVersion") && has("kind") || has("containerDefinitions") ||
		has("Resources") && file.Language == fact.YAML || has("image") && lex.StartsWith(name, "values")
	isWorkflow := has("jobs") && strings.Contains(folder, "/.") || has("runs") ||
		strings.Contains(name, ".gitlab-ci") || lex.ContainsAny(folder, "/.circleci/", "/.woodpecker/", "/.buildkite/")
	switch {
	case isCompose(file):
		return Compose
	case isManifest, isWorkflow, isChartFile(folder, name), isDeploymentName(name, has):
		return Deployment
	case has("openapi"), has("swagger"), has("databaseChangeLog"), isToolSettings(folder, name):
		return Unrelated
	case isLoaded, isSettingsName(folder, name):
		return Settings
	}
	return Unrelated
}

// isChartFile tells a chart's named templates, and its values for one environment.
func isChartFile(folder, name string) bool {
	return strings.HasSuffix(name, ".tpl") && strings.Contains(folder, "/templates/") ||
		lex.StartsWith(name, "values-", "values.") && lex.EndsWith(name, ".yaml", ".yml")
}

func isCompose(file *fact.File) bool {
	services := file.Root().Kid(fact.Body).Entry("services")
	for service := range services.Kids(fact.Item) {
		if value := service.Kid(fact.Value); value.Entry("image").OK() || value.Entry("build").OK() {
			return !file.Root().Kid(fact.Body).Entry("steps").OK()
		}
	}
	return services.Kind() == fact.Map && strings.Contains(strings.ToLower(path.Base(file.Path)), "compose")
}

func isDeploymentName(name string, has func(string) bool) bool {
	switch strings.TrimSuffix(name, path.Ext(name)) {
	case ".travis", ".drone", ".woodpecker", "azure-pipelines", "bitbucket-pipelines", "cloudbuild", "buildspec",
		"serverless", "fly", "render", "netlify", "vercel", "wrangler", "launchsettings", "devcontainer", "values",
		"kustomization":
		return true
	case "app", "deploy", "local.settings", "manifest":
		return has("env") || has("env_variables") || has("Values") || has("applications")
	}
	return false
}

// isToolSettings names the files that steer a linter, a build or an editor, and that the application never reads.
func isToolSettings(folder, name string) bool {
	isHidden := strings.Contains(folder, "/.") && !strings.Contains(folder, "/.config/") || name[0] == '.'
	return isHidden || lex.StartsWith(name, toolPrefixes...) || slices.Contains(toolFiles, name) ||
		lex.ContainsAny(name, ".config.json", "schema.json", ".versions.")
}

var (
	toolPrefixes = strings.Fields("tsconfig jsconfig gradle pnpm- package. composer. mkdocs _config codecov")
	toolFiles    = strings.Fields("pyproject.toml cargo.toml setup.cfg tox.ini pytest.ini mypy.ini chart.yaml")
)

func isSettingsName(folder, name string) bool {
	return lex.ContainsAny(name, "config", "settings") ||
		lex.StartsWith(name, "application.", "application-", "bootstrap.", "conf.") ||
		lex.ContainsAny(folder, "/config/", "/configs/", "/conf/", "/settings/") ||
		strings.HasSuffix(name, ".properties") && strings.Contains(folder, "/resources/")
}
