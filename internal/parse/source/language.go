package source

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// copyMarks end the name of a file that is to be copied and filled in: settings.py.example.
var copyMarks = []string{".example", ".sample", ".dist", ".template", ".default", ".defaults"}

// languageOf chooses by name alone, and returns "" for a file that is not read.
func languageOf(file string) fact.Language {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	language, inner := fact.ByEnding(extension), fact.ByEnding(path.Ext(stem))
	switch {
	case holdsOnlyText(file, language):
		return fact.Translations
	case isNotRead(strings.ToLower(file), name, language):
		return ""
	case strings.HasSuffix(name, ".blade.php"), extension == ".txt" && strings.Contains("/"+file, "/templates/"):
		return fact.Template
	case extension == ".tpl" && name[0] == '_' && strings.Contains("/"+file, "/templates/"):
		// A chart keeps its named templates in files such as _helpers.tpl.
		return fact.YAML
	case stem == "procfile" && language == "" && extension != ".md":
		return fact.Procfile
	case slices.Contains(copyMarks, extension) && inner != "" && !isNotRead(strings.ToLower(file), stem, inner),
		language == fact.Template && (inner == fact.YAML || inner == fact.Dotenv || inner == fact.SQL),
		inner == fact.SQL && lex.EndsWith(name, ".postgres", ".postgresql", ".sqlite", ".sqlite3", ".in"):
		return inner
	case isEnvName(name) && (language == "" || extension == ".tpl" || extension == ".tmpl"):
		return fact.Dotenv
	case language != "":
		return language
	case extension == ".dockerignore" || extension == ".md":
		return ""
	case strings.HasPrefix(name, "dockerfile.") || strings.HasPrefix(name, "dockerfile-"):
		return fact.Dockerfile
	}
	return fact.ByEnding(name)
}

// isEnvName recognises .env.local, .env-sample, env.example and the like.
func isEnvName(name string) bool {
	if lex.EndsWith(name, ".md", ".enc", ".gpg", ".age", ".vault", ".swp", ".license") {
		return false
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	hasEnvStem := stem == "env" || stem == "dotenv" || strings.HasPrefix(stem, "env.")
	return strings.HasPrefix(name, ".env-") || strings.HasPrefix(name, ".env_") || strings.Contains(name, ".env.") ||
		name == "env-example" || name == "env-sample" || name == ".dev.vars.example" ||
		hasEnvStem && slices.Contains(copyMarks, path.Ext(name))
}

// isNotRead names minified files, lockfiles and translations.
func isNotRead(file, name string, language fact.Language) bool {
	switch language {
	case fact.JavaScript:
		return lex.EndsWith(name, ".min.js", "-min.js", ".min.mjs", ".bundle.js", ".chunk.js", ".pnp.cjs")
	case fact.Python:
		return strings.Contains(file, ".ipynb_checkpoints/")
	case fact.PHP:
		// Laravel keeps its text in lang/LOCALE/, often more of it than there is code.
		return path.Base(path.Dir(path.Dir(file))) == "lang" && isLocale(path.Base(path.Dir(file)))
	case fact.JSON, fact.YAML, fact.XML, fact.Properties, fact.TOML:
		return IsTranslation(file) || lex.EndsWith(name, "-lock.json", "-lock.yaml", ".lock.json", "shrinkwrap.json",
			".min.json", ".deps.json", "shadowscan-baseline.json", ".assets.json")
	}
	return false
}

// mayBeScript tells whether a file without an extension is small enough to be opened for its first line.
func mayBeScript(entry walk.Entry) bool {
	return path.Ext(entry.Path) == "" && entry.Size < 256<<10
}

// interpreterOf returns the language that a script's first line names.
func interpreterOf(text string) fact.Language {
	line, _, _ := strings.Cut(text, "\n")
	if !strings.HasPrefix(line, "#!") {
		return ""
	}
	for word := range strings.FieldsSeq(line[2:]) {
		program := strings.TrimRight(path.Base(word), "0123456789.")
		for traits := range fact.Languages() {
			if lex.Among(program, traits.Interpreters) {
				return traits.Language
			}
		}
	}
	return ""
}
