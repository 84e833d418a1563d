package walk

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// isVendored tells whether a folder holds other people's code, or what a tool made. below is its path from the
// innermost named folder. A name that a team might give its own code, such as vendor, needs more evidence.
func isVendored(tree fs.FS, folder, below string, siblings []fs.DirEntry) bool {
	switch path.Base(folder) {
	case "node_modules", "bower_components", "jspm_packages", "site-packages", "dist-packages", "__pypackages__",
		"vendored", "_vendor", "Godeps", ".grid", ".hg", ".svn", ".venv", ".tox", ".nox", ".eggs", "__pycache__",
		".yarn", ".pnpm-store", ".next", ".nuxt", ".svelte-kit", ".turbo", ".angular", ".gradle", ".terraform",
		".bundle", ".dart_tool":
		return true
	case "vendor":
		isInstalled := holds(siblings, "go.mod", "composer.json", "Gemfile", "Cargo.toml")
		return isInstalled || holdsCopies(tree, folder, below, siblings)
	case "third_party", "third-party", "thirdparty", "3rdparty":
		return holdsCopies(tree, folder, below, siblings)
	case "lib", "libs", "vendors":
		return slices.Contains([]string{"wwwroot", "public", "static"}, path.Base(path.Dir(below))) &&
			holdsWebLibraries(tree, folder)
	case "Pods":
		return holds(siblings, "Podfile", "Podfile.lock")
	case "Carthage":
		return holds(siblings, "Cartfile", "Cartfile.resolved")
	case "target":
		return holds(siblings, "pom.xml", "Cargo.toml", "build.sbt")
	case "obj", "bin":
		return holds(siblings, ".csproj", ".fsproj", ".vbproj")
	case "deps", "_build":
		return holds(siblings, "mix.exs")
	}
	return false
}

var (
	manifests = []string{"package.json", "composer.json", "pyproject.toml", "setup.py", "go.mod", "Cargo.toml",
		"Gemfile", ".gemspec", "pom.xml", "build.gradle", "build.gradle.kts", ".csproj", "CMakeLists.txt"}
	serverCode = []string{".py", ".php", ".rb", ".java", ".kt", ".cs", ".go", ".rs", ".ts", ".tsx"}
)

// holdsCopies tells copies of libraries from a shop's code about its vendors, or a team's clients of third parties.
func holdsCopies(tree fs.FS, folder, below string, siblings []fs.DirEntry) bool {
	kids, _ := fs.ReadDir(tree, folder)
	isOwnProject := holds(kids, manifests...) && !holds(kids, "CMakeLists.txt") || holds(kids, "apps.py")
	switch {
	case isOwnProject, isFeatureFolder(below):
		return false
	case showsOrigin(tree, folder, kids, 2):
		return true
	case holds(kids, serverCode...):
		return false
	}
	isAtTop := path.Dir(folder) == "." || holds(siblings, manifests...)
	return isAtTop || hasPart(below, "static", "public", "wwwroot", "assets", "js", "javascript", "javascripts")
}

// holdsWebLibraries tells public/lib from the team's own scripts and includes, which lie loose in it.
func holdsWebLibraries(tree fs.FS, folder string) bool {
	kids, _ := fs.ReadDir(tree, folder)
	isScript := func(kid fs.DirEntry) bool { return !kid.IsDir() && lex.EndsWith(kid.Name(), ".js", ".mjs") }
	return !holds(kids, serverCode...) && (!slices.ContainsFunc(kids, isScript) || showsOrigin(tree, folder, kids, 2))
}

// showsOrigin looks, down to some depth, for what comes with other people's code: a licence, a package's manifest,
// a minified build, or the record of the tool that fetched it.
func showsOrigin(tree fs.FS, folder string, kids []fs.DirEntry, depth int) bool {
	return slices.ContainsFunc(kids, isOriginMark) || depth > 0 && slices.ContainsFunc(kids, func(k fs.DirEntry) bool {
		if !k.IsDir() {
			return false
		}
		inner := path.Join(folder, k.Name())
		inside, _ := fs.ReadDir(tree, inner)
		return holds(inside, manifests...) || showsOrigin(tree, inner, inside, depth-1)
	})
}

func isOriginMark(kid fs.DirEntry) bool {
	name := strings.ToLower(kid.Name())
	switch strings.TrimSuffix(strings.TrimSuffix(name, ".txt"), ".md") {
	case "license", "licence", "copying", "license-mit", "mit-license", "license-apache", "license.rst":
		return !kid.IsDir()
	}
	return lex.EndsWith(name, ".min.js", ".min.css", ".dist-info", ".egg-info") ||
		slices.Contains([]string{"modules.txt", "vendor.txt", "vendor.json", "autoload.php", "github.com"}, name)
}

// isFeatureFolder recognises the places of an application's own features, and Laravel's views/vendor.
func isFeatureFolder(folder string) bool {
	return hasPart(folder, "views", "controllers", "models", "pages", "routes", "features", "java", "kotlin") ||
		strings.Contains(folder, "app/api/")
}

func hasPart(folder string, names ...string) bool {
	parts := strings.Split(strings.ToLower(folder), "/")
	return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(names, part) })
}

// holdsInstalled recognises a virtual environment or a tool's cache by its mark, whatever the folder is called.
func holdsInstalled(kids []fs.DirEntry) bool { return holds(kids, "pyvenv.cfg", "CACHEDIR.TAG") }

func holds(kids []fs.DirEntry, endings ...string) bool {
	return slices.ContainsFunc(kids, func(kid fs.DirEntry) bool { return lex.EndsWith(kid.Name(), endings...) })
}
