package command

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/repo/manifest"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// convention is a command that a tool gives to each project in which a file of a name holds a sign.
type convention struct {
	file, sign string
	ecosystem  manifest.Ecosystem
	purpose    Purpose
	// command has {} for the file's name.
	command string
	// needs is text in the path of a file that the project must have too, such as a test. The path starts
	// with "./" at the project's folder.
	needs string
}

var conventions = []convention{
	{"go.mod", "module", manifest.Go, Build, "go build ./...", ".go"},
	{"go.mod", "module", manifest.Go, Test, "go test ./...", "_test.go"},
	{".golangci.y*ml", "linters", manifest.Go, Lint, "golangci-lint run", ""},
	{"go.mod", "module", manifest.Go, Lint, "go vet ./...", ".go"},
	{"*.go", "func main()", manifest.Go, Run, "go run .", "./go.mod"},

	{"Cargo.toml", "[workspace]", manifest.Cargo, Build, "cargo build --workspace", ""},
	{"Cargo.toml", "[workspace]", manifest.Cargo, Test, "cargo test --workspace", ""},
	{"Cargo.toml", "[package]", manifest.Cargo, Build, "cargo build", ""},
	{"Cargo.toml", "[package]", manifest.Cargo, Test, "cargo test", ""},
	{"Cargo.toml", "[package]", manifest.Cargo, Run, "cargo run", "/src/main.rs"},

	{"pytest.ini", "[pytest]", manifest.PyPI, Test, "pytest", ""},
	{"pyproject.toml", "[tool.pytest", manifest.PyPI, Test, "pytest", ""},
	{"setup.cfg", "[tool:pytest]", manifest.PyPI, Test, "pytest", ""},
	{"manage.py", "execute_from_command_line", manifest.PyPI, Test, "python manage.py test", "test"},
	{"manage.py", "execute_from_command_line", manifest.PyPI, Run, "python manage.py runserver", ""},
	{"manage.py", "execute_from_command_line", manifest.PyPI, Migrate, "python manage.py migrate", ""},
	{"*requirements*.txt", "pytest", manifest.PyPI, Test, "pytest", "test"},
	{"pyproject.toml", "pytest", manifest.PyPI, Test, "pytest", "test"},
	{"pyproject.toml", "[tool.ruff", manifest.PyPI, Lint, "ruff check", ""},
	{"*ruff.toml", "", manifest.PyPI, Lint, "ruff check", ""},
	{".flake8", "[flake8]", manifest.PyPI, Lint, "flake8", ""},
	{"alembic.ini", "script_location", manifest.PyPI, Migrate, "alembic upgrade head", ""},

	{"Gemfile", "rspec", manifest.RubyGems, Test, "bundle exec rspec", "_spec.rb"},
	{"Gemfile", "rubocop", manifest.RubyGems, Lint, "bundle exec rubocop", ".rubocop.yml"},
	{"Rakefile", "load_tasks", manifest.RubyGems, Test, "bin/rails test", "_test.rb"},
	{"Rakefile", "load_tasks", manifest.RubyGems, Run, "bin/dev", "/bin/dev"},
	{"Rakefile", "load_tasks", manifest.RubyGems, Run, "bin/rails server", "/bin/rails"},
	{"Rakefile", "load_tasks", manifest.RubyGems, Migrate, "bin/rails db:migrate", "/db/migrate/"},

	{"composer.json", "pestphp/pest", manifest.Composer, Test, "vendor/bin/pest", ""},
	{"phpunit*.xml*", "<phpunit", manifest.Composer, Test, "vendor/bin/phpunit", "/composer.json"},
	{"phpstan*.neon*", "parameters", manifest.Composer, Lint, "vendor/bin/phpstan analyse", "/composer.json"},
	{"artisan", "require", manifest.Composer, Run, "php artisan serve", ""},
	{"artisan", "require", manifest.Composer, Migrate, "php artisan migrate", "migrations/"},
	{"spark", "CodeIgniter", manifest.Composer, Run, "php spark serve", ""},
	{"spark", "CodeIgniter", manifest.Composer, Migrate, "php spark migrate", "Migrations/"},
	{"composer.json", "doctrine-migrations-bundle", manifest.Composer, Migrate,
		"php bin/console doctrine:migrations:migrate", "/bin/console"},

	{"pom.xml", "<project", manifest.Maven, Build, "mvn package", ""},
	{"pom.xml", "<project", manifest.Maven, Test, "mvn test", "/src/test/"},
	{"pom.xml", "spring-boot-maven-plugin", manifest.Maven, Run, "mvn spring-boot:run", "./src/main/"},
	{"pom.xml", "quarkus-maven-plugin", manifest.Maven, Run, "mvn quarkus:dev", "./src/main/"},
	{"pom.xml", "flyway-maven-plugin", manifest.Maven, Migrate, "mvn flyway:migrate", ""},
	{"build.gradle*", "", manifest.Maven, Build, "gradle build", ""},
	{"build.gradle*", "", manifest.Maven, Test, "gradle test", "/src/test/"},
	{"build.gradle*", "org.springframework.boot", manifest.Maven, Run, "gradle bootRun", "./src/main/"},

	{"*.sln", "", manifest.NuGet, Build, "dotnet build {}", ""},
	{"*.slnx", "", manifest.NuGet, Build, "dotnet build {}", ""},
	{"*.sln", "Test", manifest.NuGet, Test, "dotnet test {}", ""},
	{"*.slnx", "Test", manifest.NuGet, Test, "dotnet test {}", ""},
	{"*.csproj", "<Project", manifest.NuGet, Build, "dotnet build", ""},
	{"*.csproj", "Aspire.AppHost.Sdk", manifest.NuGet, Run, "dotnet run", ""},
	{"*.csproj", "Microsoft.NET.Sdk.Web", manifest.NuGet, Run, "dotnet run", "./Program.cs"},

	{"package.json", `"prisma"`, manifest.NPM, Migrate, "npx prisma migrate deploy", "./prisma/migrations/"},
	{"*compose.y*ml", "services", "", Run, "docker compose up", ""},
}

// addConventions adds what the tools give to the projects that files mark: those nearest the root first, and among
// those in the order of the table. A compose file runs any project, so it comes last.
func (f *finder) addConventions() {
	type match struct {
		convention
		file string
	}
	var matches []match
	for _, c := range conventions {
		for _, file := range f.paths {
			if is, _ := path.Match(c.file, path.Base(file)); is && f.applies(c, file) {
				matches = append(matches, match{c, file})
			}
		}
	}
	depth := func(m match) int {
		if m.ecosystem == "" {
			return len(f.paths)
		}
		return strings.Count(m.file, "/")
	}
	slices.SortStableFunc(matches, func(a, b match) int { return depth(a) - depth(b) })
	for _, m := range matches {
		evidence, dir := f.sources.Search(m.file, 1, m.sign), manifest.Dir(m.file)
		if m.sign == "" {
			evidence = f.sources.Head(m.file)
		}
		line := f.launched(dir, strings.ReplaceAll(m.command, "{}", word(path.Base(m.file))))
		f.fill(Command{Purpose: m.purpose, Command: line, Evidence: evidence, dir: dir, ecosystem: m.ecosystem})
	}
}

func (f *finder) applies(c convention, file string) bool {
	dir, name := manifest.Dir(file), path.Base(file)
	if c.ecosystem == "" {
		// Compose finds only these names, and runs the product only if it builds it.
		isDefault := lex.StartsWith(name, "compose.", "docker-compose.")
		return dir == "" && isDefault && strings.Contains(f.sources.Text(name), " build:")
	}
	isProject := dir == "" || slices.Contains(f.stack.Projects, dir) || c.ecosystem == manifest.NuGet
	holds := func(file string) bool {
		rest, below := strings.CutPrefix(file, strings.TrimPrefix(dir+"/", "/"))
		return below && strings.Contains("./"+rest, c.needs)
	}
	if !isProject || !strings.Contains(f.sources.Text(file), c.sign) {
		return false
	}
	return slices.ContainsFunc(f.paths, holds) || slices.ContainsFunc(f.tests, holds)
}

// launched returns a command as the project starts it: through its wrapper, or in its virtual environment.
func (f *finder) launched(dir, line string) string {
	program, rest, _ := strings.Cut(line, " ")
	wrapper := map[string]string{"mvn": "mvnw", "gradle": "gradlew"}[program]
	up := ""
	for home := dir; wrapper != ""; home, up = manifest.Dir(home), up+"../" {
		if f.has(home, wrapper) {
			return cmp.Or(up, "./") + wrapper + " " + rest
		} else if home == "" {
			break
		}
	}
	if lex.Among(program, "python pytest ruff flake8 alembic") {
		for _, manager := range [][2]string{{"uv", "uv.lock"}, {"poetry", "poetry.lock"}, {"pdm", "pdm.lock"}} {
			if f.hasAbove(dir, manager[1]) {
				return manager[0] + " run " + line
			}
		}
	}
	return line
}
