package command

import (
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// purposeWords holds the words by which a task's name says what it is for.
var purposeWords = map[string]Purpose{
	"build": Build, "compile": Build,
	"test": Test, "tests": Test, "spec": Test,
	"lint": Lint, "typecheck": Lint,
	"run": Run, "start": Run, "dev": Run, "serve": Run, "up": Run,
	"migrate": Migrate,
}

// parts holds the words that only say which part of the product a task is about. Any other word, as in "build-docs"
// or "test:watch", may change what the task does.
const parts = `all app api server backend back frontend front client web ui unit go py python js ts php db`

// tools holds what a command line does, by a phrase in it.
var tools = []struct {
	purpose   Purpose
	ecosystem manifest.Ecosystem
	phrases   []string
}{
	{Migrate, manifest.PyPI, []string{"manage.py migrate", "alembic upgrade", "flask db upgrade", "aerich upgrade"}},
	{Migrate, manifest.NPM, []string{
		"prisma migrate deploy", "knex migrate:latest", "migration:run", "sequelize db:migrate",
		"sequelize-cli db:migrate", "drizzle-kit migrate", "supabase migration up", "migration:up",
	}},
	{Migrate, manifest.RubyGems, []string{"rails db:migrate", "rake db:migrate"}},
	{Migrate, manifest.Composer, []string{"artisan migrate", "doctrine:migrations:migrate", "phinx migrate"}},
	{Migrate, manifest.NuGet, []string{"ef database update"}},
	{Migrate, manifest.Cargo, []string{"diesel migration run", "sqlx migrate run"}},
	{Migrate, manifest.Maven, []string{"flyway:migrate", "flywayMigrate", "liquibase:update"}},
	{Test, manifest.PyPI, []string{"pytest", "manage.py test", "-m unittest"}},
	{Test, manifest.Go, []string{"go test"}},
	{Test, manifest.Cargo, []string{"cargo test", "cargo nextest run"}},
	{Test, manifest.RubyGems, []string{"rspec", "rails test", "rake test"}},
	{Test, manifest.Composer, []string{"phpunit", "pest", "artisan test"}},
	{Test, manifest.NuGet, []string{"dotnet test"}},
	{Test, manifest.NPM, []string{"jest", "vitest", "mocha"}},
	{Lint, manifest.PyPI, []string{"ruff check", "flake8", "pylint", "mypy", "pyright"}},
	{Lint, manifest.Go, []string{"golangci-lint run", "go vet", "staticcheck"}},
	{Lint, manifest.Cargo, []string{"cargo clippy"}},
	{Lint, manifest.RubyGems, []string{"rubocop", "standardrb"}},
	{Lint, manifest.Composer, []string{"phpstan", "phpcs", "psalm"}},
	{Lint, manifest.NPM, []string{"eslint", "biome lint", "biome ci"}},
	{Run, manifest.PyPI, []string{"manage.py runserver", "flask run", "uvicorn"}},
	{Run, manifest.RubyGems, []string{"rails server"}},
	{Run, manifest.Composer, []string{"artisan serve"}},
}

// launchers holds the words that may stand before a tool on a command line.
const launchers = `python python3 -m uv poetry pdm pipenv hatch run bundle exec npx pnpm yarn bunx php @php dotnet
	typeorm mikro-orm console mvn mvnw gradle gradlew`

// purposeOfLine returns what a command line is for, if it starts a known tool.
func purposeOfLine(line string) (Purpose, manifest.Ecosystem) {
	words := strings.Fields(line)
	for i, w := range words {
		words[i] = w[strings.LastIndexByte(w, '/')+1:]
	}
	for ; len(words) > 0; words = words[1:] {
		rest := strings.Join(words, " ") + " "
		for _, tool := range tools {
			if slices.ContainsFunc(tool.phrases, func(p string) bool { return strings.HasPrefix(rest, p+" ") }) {
				return tool.purpose, tool.ecosystem
			}
		}
		if !lex.Among(words[0], launchers) {
			break
		}
	}
	return "", ""
}

// purpose returns what a task is for, and how far its name is from saying only that: 0 for "test".
func (t task) purpose() (purpose Purpose, distance int) {
	words := strings.FieldsFunc(strings.ToLower(t.name), func(r rune) bool { return strings.ContainsRune(":-_./", r) })
	others := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return lex.Among(w, parts) })
	others = slices.Compact(others)
	if len(others) == 1 && purposeWords[others[0]] != "" && !t.misleads(purposeWords[others[0]], words) {
		return purposeWords[others[0]], len(words) - 1
	}
	// A task of any name is the way to migrate if that is all it does, and on the database that is in use.
	isOnAnother := lex.ContainsAny(strings.ToLower(t.name), "test", "e2e", "reset", "prod", "remote", "staging")
	if len(t.lines) == 1 && !isOnAnother && !strings.Contains(t.lines[0], "&&") {
		if byLine, _ := purposeOfLine(t.lines[0]); byLine == Migrate {
			return Migrate, len(words)
		}
	}
	return "", 0
}

// misleads tells whether a task does something else than its name suggests.
func (t task) misleads(purpose Purpose, words []string) bool {
	body := strings.ToLower(strings.Join(t.lines, "\n"))
	switch purpose {
	case Migrate:
		return lex.ContainsAny(body, "revision", "makemigrations", "generate", "db migrate", "migrations add", "create")
	case Test:
		// npm writes a script that only fails.
		return strings.Contains(body, "no test specified") || slices.Contains(words, "db")
	case Run:
		// "dev" often only builds a server's assets whenever they change.
		onlyWatches := lex.ContainsAny(body, "rollup", "esbuild", "watch", "build") &&
			!lex.ContainsAny(body, "serve", "node", "tsx ", "start", " dev", "go ", "cargo", "docker", "dotnet")
		return onlyWatches || slices.Contains(words, "db")
	case Build:
		return slices.Contains(words, "db")
	}
	return false
}
