package setting

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/report"
)

// Unread returns the entries of env templates that nothing reads. In doubt a variable counts as read: where a
// library is known to read it, it overrides a config key, or some code or unparsed file holds its whole name.
func (r *Result) Unread(scan *detect.Scan, sites []resource.Site) []resource.Site {
	var entries []resource.Site
	read, overridden := map[string]bool{}, map[string]bool{}
	for _, site := range sites {
		switch {
		case site.Kind == resource.Config:
			overridden[flat(site.Name)] = true
		case site.Kind != resource.Env:
		case site.Access == report.Read || site.Access == report.Bind:
			read[strings.ToUpper(site.Name)] = true
		case site.Access == report.Declare && r.roles[site.At.File] == Template:
			entries = append(entries, site)
		}
	}
	unread := map[string]bool{}
	for _, entry := range entries {
		name := entry.Name
		_, unprefixed, _ := strings.Cut(name, "_")
		overrides := overridden[flat(name)] || strings.Contains(unprefixed, "_") && overridden[flat(unprefixed)]
		if !read[strings.ToUpper(name)] && !r.passed[name] && !overrides && !IsAmbient(name) && !isReadByLibrary(name) {
			unread[name] = true
		}
	}
	if len(unread) > 0 {
		dropMentioned(scan, unread)
	}
	return slices.DeleteFunc(entries, func(entry resource.Site) bool { return !unread[entry.Name] })
}

// flat spells spring.datasource.url and SPRING_DATASOURCE_URL alike.
func flat(name string) string { return strings.ReplaceAll(loose(name), ".", "") }

func dropMentioned(scan *detect.Scan, unread map[string]bool) {
	for _, file := range scan.Files {
		if !file.Language.IsCode() && file.Language != fact.Other && file.Language != fact.Template || file.Test {
			continue
		}
		for id := range file.Len() {
			n := file.Node(id)
			if kind := n.Kind(); kind == fact.Literal || kind == fact.Member || kind == fact.Var && n.Parent().Kind() == fact.Class {
				delete(unread, n.Name())
			}
			if n.Kind() == fact.Text {
				dropComputed(n, unread)
			}
		}
	}
	for _, name := range scan.Paths {
		if len(unread) > 0 && mayExpandVariables(name) {
			dropExpanded(scan.Tree, name, unread)
		}
	}
}

// dropComputed takes "FEATURE_" + name for a read of all that start so, and name + "_FILE" likewise.
func dropComputed(joined fact.Node, unread map[string]bool) {
	first, second := joined.Kid(fact.Item).Name(), joined.Nth(fact.Item, 1).Name()
	isPrefix := joined.Kid(fact.Item).Kind() == fact.Literal && strings.HasSuffix(first, "_") && IsCapitals(first)
	isSuffix := joined.Nth(fact.Item, 1).Kind() == fact.Literal && strings.HasPrefix(second, "_") && IsCapitals(second[1:])
	if !isPrefix && !isSuffix {
		return
	}
	for name := range unread {
		if isPrefix && strings.HasPrefix(name, first) || isSuffix && strings.HasSuffix(name, second) {
			delete(unread, name)
		}
	}
}

func mayExpandVariables(file string) bool {
	name := strings.ToLower(path.Base(file))
	return startsWith(name, "makefile", "procfile", "caddyfile", "justfile", "taskfile", "package.json", "jenkinsfile") ||
		endsWith(name, ".mk", ".conf", ".template", ".service", ".hcl", ".tf", ".ps1", ".bat")
}

// maxSearched bounds the size of a file that is searched for the names of variables.
const maxSearched = 4 << 20

// dropExpanded takes each word of a file that has no reader, such as a Makefile, for a read.
func dropExpanded(tree fs.FS, file string, unread map[string]bool) {
	info, err := fs.Stat(tree, file)
	if err != nil || strings.Contains(path.Base(file), "env") {
		return
	}
	if info.Size() > maxSearched {
		// It may read any of them.
		clear(unread)
		return
	}
	// A file that cannot be read mentions nothing.
	data, _ := fs.ReadFile(tree, file)
	for word := range strings.FieldsFuncSeq(string(data), func(c rune) bool { return c > 'z' || !isWordByte(byte(c)) }) {
		delete(unread, word)
	}
}

// IsAmbient tells whether the operating system, a runtime, a host or a CI service sets a variable.
func IsAmbient(name string) bool {
	switch name = strings.ToUpper(name); name {
	case "HOME", "PATH", "USER", "USERNAME", "LOGNAME", "SHELL", "PWD", "TMP", "TEMP", "TMPDIR", "LANG", "LANGUAGE", "TERM", "TZ", "EDITOR",
		"VISUAL", "PAGER", "DISPLAY", "HOSTNAME", "COLUMNS", "LINES", "UID", "GID", "OS", "APPDATA", "LOCALAPPDATA", "USERPROFILE",
		"COMSPEC", "SYSTEMROOT", "WINDIR", "PROGRAMFILES", "PROGRAMDATA", "COMPUTERNAME", "HOMEDRIVE", "HOMEPATH", "BROWSER",
		"NO_COLOR", "FORCE_COLOR", "COLORTERM", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "ALL_PROXY", "SSH_AUTH_SOCK", "SSL_CERT_FILE",
		"CI", "CONTINUOUS_INTEGRATION", "NODE_ENV", "NODE_OPTIONS", "NODE_PATH", "NODE_EXTRA_CA_CERTS", "NODE_APP_INSTANCE", "INIT_CWD",
		"NEXT_RUNTIME", "NEXT_PHASE", "MODE", "DEV", "PROD", "SSR", "PUBLIC_URL", "VITEST", "JEST_WORKER_ID", "RAILS_ENV", "RACK_ENV",
		"VIRTUAL_ENV", "DJANGO_SETTINGS_MODULE", "RUN_MAIN", "WERKZEUG_RUN_MAIN", "PYTEST_CURRENT_TEST", "GOPATH", "GOROOT", "GOOS",
		"GOARCH", "GOBIN", "GOMAXPROCS", "JAVA_HOME", "JAVA_OPTS", "CLASSPATH", "ANDROID_HOME", "OUT_DIR", "TARGET", "PROFILE",
		"BUILDPLATFORM", "BUILDARCH", "BUILDOS", "TARGETPLATFORM", "TARGETARCH", "TARGETOS", "TARGETVARIANT",
		"LISTEN_PID", "LISTEN_FDS", "NOTIFY_SOCKET", "WATCHDOG_USEC", "INVOCATION_ID", "JOURNAL_STREAM", "DYNO", "K_SERVICE", "K_REVISION",
		"VERCEL", "NETLIFY", "RENDER", "TRAVIS", "CIRCLECI", "GITLAB_CI", "BUILDKITE", "BUILD_NUMBER", "SOURCE_DATE_EPOCH", "SNAP",
		"GITHUB_TOKEN", "GITHUB_ACTIONS", "GITHUB_ACTOR", "GITHUB_SHA", "GITHUB_ENV", "GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_WORKSPACE",
		"GITHUB_REPOSITORY", "GITHUB_HEAD_REF", "GITHUB_BASE_REF", "GITHUB_STEP_SUMMARY", "GITHUB_SERVER_URL", "GITHUB_WORKFLOW":
		return true
	}
	return startsWith(name, "LC_", "XDG_", "LD_", "SUDO_", "NPM_CONFIG_", "NPM_PACKAGE_", "NPM_LIFECYCLE_", "PYTHON", "CARGO_", "RUST_", "BUNDLE_",
		"GEM_", "DOTNET_", "ASPNETCORE_", "KUBERNETES_", "AWS_LAMBDA_", "LAMBDA_", "AWS_EXECUTION_", "VERCEL_", "NEXT_PUBLIC_VERCEL_", "CF_PAGES",
		"HEROKU_", "FLY_", "RAILWAY_", "RENDER_", "CI_", "CIRCLE_", "TRAVIS_", "BUILDKITE_", "DRONE_", "BITBUCKET_BUILD", "JENKINS_", "RUNNER_",
		"GITHUB_REF", "GITHUB_RUN_", "GITHUB_EVENT_", "CODESPACE", "GITPOD_", "MVNW_", "MAVEN_", "GRADLE_", "SNAP_")
}

// isReadByLibrary tells whether a framework, an SDK or a stock image reads a variable on its own.
func isReadByLibrary(name string) bool {
	switch name {
	case "DATABASE_URL", "PORT", "SECRET_KEY_BASE", "WEB_CONCURRENCY", "GOOGLE_APPLICATION_CREDENTIALS", "OPENAI_API_KEY",
		"ANTHROPIC_API_KEY", "SENTRY_DSN", "POSTGRES_USER", "POSTGRES_PASSWORD", "POSTGRES_DB", "GIN_MODE", "PHP_CLI_SERVER_WORKERS",
		"AUTH_SECRET", "AUTH_URL", "AUTH_TRUST_HOST", "BCRYPT_ROUNDS", "APP_ENV", "PGHOST", "PGPORT", "PGUSER", "PGPASSWORD", "PGDATABASE":
		return true
	}
	return startsWith(name, "AWS_", "COMPOSE_", "DOCKER_", "NEXTAUTH_", "OTEL_", "FLASK_", "RAILS_", "SPRING_", "MYSQL_", "MARIADB_", "MONGO_INITDB_",
		"RABBITMQ_DEFAULT_", "MINIO_ROOT_", "CLERK_", "NEXT_PUBLIC_CLERK_", "NEXT_TELEMETRY", "NUXT_", "LANGCHAIN_", "DD_", "NEW_RELIC_", "SENTRY_")
}
