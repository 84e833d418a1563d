package source

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/walk"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Catalogue is what its path says of a file of translations.
type Catalogue struct {
	// Locale is as the function Locale writes it, and "" if the path names none.
	Locale string
	// Family is the same for the files that translate one set of messages.
	Family string
	// Namespace is the path below the locale's folder, without its ending: "auth" for lang/en/auth.php.
	Namespace string
}

// Locale returns "pt-br" for pt_BR, and "" for a word that is no locale.
func Locale(word string) string {
	switch word = strings.ToLower(word); {
	case word == "english":
		return "en"
	case isLocale(word):
		return strings.ReplaceAll(word, "_", "-")
	}
	return ""
}

// CatalogueAt describes a file that may declare messages.
func CatalogueAt(file string) (c Catalogue, ok bool) {
	ending := strings.ToLower(path.Ext(file))
	if !lex.Among(ending, ".json .json5 .jsonc .yml .yaml .toml .properties .ini .php .js .mjs .ts") {
		return c, false
	}
	folder, name := path.Split(file[:len(file)-len(ending)])
	// A script such as lang/en.js may as well be code, so it stays code, and counts only if its keys are used.
	isScript := slices.Contains(languageFolders, path.Base(folder)) && Locale(name) != ""
	if !isScript && !IsTranslation(file) && path.Base(file) != "ValidationMessages.properties" {
		return c, false
	}
	if before, _, isOfRails := strings.Cut(file, "config/locales/"); isOfRails {
		c.Family, ok = before+"config/locales/", true
	} else {
		c.Family, ok = folder, ending == ".properties"
	}
	// The name decides before a folder, unless it may be a word: en/id.json, en/tv.php.
	parts := strings.Split(folder, "/")
	inName := localeAtEnd(name)
	for i, part := range slices.Backward(parts) {
		if c.Locale = Locale(part); c.Locale != "" && isBelowCatalogueFolder(parts[:i]) && !isEnglish(inName) {
			c.Namespace = strings.TrimSuffix(path.Join(path.Join(parts[i+1:]...), name), "index")
			if !ok {
				c.Family = path.Join(parts[:i]...) + "/"
			}
			return c, true
		}
	}
	if c.Locale = inName; ending == ".properties" {
		// Each bundle has its own fallback.
		c.Family += name[:max(len(name)-len(inName)-min(len(inName), 1), 0)]
	}
	return c, ok || inName != ""
}

func isBelowCatalogueFolder(parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains(slices.Concat(catalogueFolders, languageFolders, messageFolders), strings.ToLower(part))
	})
}

// localeAtEnd returns the locale of de, devise.de, errors_pt_br and englishMessages.
func localeAtEnd(stem string) string {
	if strings.HasPrefix(strings.ToLower(stem), "english") {
		return "en"
	}
	for Locale(stem) == "" {
		next := strings.IndexAny(stem, "._")
		if next < 0 {
			return ""
		}
		stem = stem[next+1:]
	}
	return Locale(stem)
}

func isEnglish(locale string) bool { return locale == "en" || strings.HasPrefix(locale, "en-") }

const sourceLocales = "en en-us en-gb"

// OtherLocales returns the paths of the entries that only translate another catalogue. They declare nothing, and
// often outweigh the code, so they are not read. The source locale is English where there is English.
func OtherLocales(entries []walk.Entry) map[string]bool {
	catalogues, hasSource := map[string]Catalogue{}, map[string]bool{}
	for _, entry := range entries {
		if c, ok := CatalogueAt(entry.Path); ok && entry.Size > 0 {
			catalogues[entry.Path] = c
			isFallback := c.Locale == "" && strings.HasSuffix(entry.Path, ".properties")
			hasSource[c.Family] = hasSource[c.Family] || lex.Among(c.Locale, sourceLocales) || isFallback
		}
	}
	others := map[string]bool{}
	for file, c := range catalogues {
		if hasSource[c.Family] && !lex.Among(c.Locale, sourceLocales) && c.Locale != "" {
			others[file] = true
		}
	}
	return others
}

// holdsOnlyText tells whether a file is a catalogue that is data, so that no detector takes it for settings or code.
func holdsOnlyText(file string, language fact.Language) bool {
	_, ok := CatalogueAt(file)
	return ok && (!language.IsCode() || language == fact.PHP)
}
