package source

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

var (
	// catalogueFolders seldom hold anything but translations.
	catalogueFolders = []string{"locales", "locale", "_locales", "i18n", "l10n", "translations"}
	// languageFolders may as well hold a compiler's front ends.
	languageFolders = []string{"lang", "langs", "language", "languages"}
	// messageFolders may as well be a service.
	messageFolders = []string{"messages", "translation", "intl"}

	// longLocales are the languages with a code of three letters into which software is often translated.
	longLocales = strings.Fields("ast ceb ckb dsb fil fur gsw haw hsb kab kmr nds pcm sah scn sco szl tlh tzm yue zgh")

	localeName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([a-z]{2,3})([-_](?:[a-z]{2}|\d{3}|han[st]|latn|cyrl|arab))*(@\w+|[-_]\w*formal)?$`)
	})
)

// IsTranslation tells by its path whether a file holds text for people, whose keys are no settings.
// A service may be called messages, so most folders count only where a locale is named below them.
func IsTranslation(file string) bool {
	file = strings.ToLower(file)
	folder, name := path.Split(file)
	if strings.HasPrefix(name, "messages") && strings.HasSuffix(name, ".properties") || name == "strings.xml" {
		return true
	}
	isCode := fact.ByEnding(path.Ext(name)).IsCode()
	if !isCode && strings.Contains("/"+folder, "/config/locales/") {
		return true
	}
	parts := strings.Split(folder, "/")
	first := slices.IndexFunc(parts, func(part string) bool {
		return slices.Contains(catalogueFolders, part) || slices.Contains(messageFolders, part) ||
			slices.Contains(languageFolders, part) && (!isCode || strings.HasSuffix(name, ".php"))
	})
	switch {
	case first < 0:
		return false
	case slices.ContainsFunc(parts[first+1:], isLocale), endsInLocale(strings.TrimSuffix(name, path.Ext(name))):
		return true
	}
	parent := path.Base(folder)
	isInCatalogue := slices.Contains(catalogueFolders, parent) || slices.Contains(languageFolders, parent)
	return isInCatalogue && !isCode && !isProjectSettings(name)
}

// isLocale recognises de, pt_br, zh-hans and sr@latin.
func isLocale(name string) bool {
	match := localeName().FindStringSubmatch(name)
	if match == nil {
		return false
	}
	// Most words of three letters, such as app and sms, are the code of some rare language.
	if len(match[1]) == 3 && match[2] == "" {
		return slices.Contains(longLocales, match[1])
	}
	_, err := language.ParseBase(match[1])
	return err == nil
}

// endsInLocale recognises de, devise.de and errors_pt_br.
func endsInLocale(stem string) bool {
	for !isLocale(stem) {
		next := strings.IndexAny(stem, "._")
		if next < 0 {
			return false
		}
		stem = stem[next+1:]
	}
	return true
}

// isProjectSettings names the files at the top of a service.
func isProjectSettings(name string) bool {
	return lex.ContainsAny(name, "config", "settings", "compose", "application", "openapi", "swagger", "deploy",
		"secret", "package.", "pyproject.", "cargo.", "pom.", "serverless.", "values.", "env", "dockerfile")
}
