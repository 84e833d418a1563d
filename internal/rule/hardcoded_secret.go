package rule

import (
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/text/casing"
	"github.com/shadowscan/shadowscan/internal/text/random"
	"github.com/shadowscan/shadowscan/report"
)

var hardcodedSecret = rule{
	Rule: report.Rule{
		ID: HardcodedSecret, Risk: report.High, Security: true,
		Summary: "A key, token or password stands in source or committed settings.",
		Explanation: "Everyone who can read the repository, or its history, can use the secret. The risk is medium " +
			"for a secret for development, tests or examples, and for a password to loopback or to a service of the " +
			"repository's own deployment. It is low for a made-up user's password. " +
			"Empty values, references, placeholders and names of secrets do not count. " +
			"A secret is masked in all output; in tests and comments it is masked but not reported.",
		Example: `client = Mailer(api_key="****")`,
		Fix: "Replace the secret where it was issued, then read the new one from the environment or a secret " +
			"store.",
	},
	check: func(in *Input) []Finding {
		var findings []Finding
		for _, file := range in.Scan.Files {
			for _, secret := range file.Secrets {
				isPublic := isSearchKey(file, secret) || isKeyFingerprint(secret)
				if !file.InComment(secret.Start) && !isSample(in, file, secret) && !isPublic {
					findings = append(findings, secretFinding(in, file, secret))
				}
			}
		}
		return findings
	},
}

// isSample tells whether a secret only shows what one looks like: in a page's sample code or an API's description, or
// for a password, in an env template, in data that is no settings, or beside a made-up user.
func isSample(in *Input, file *fact.File, secret fact.Secret) bool {
	if file.Language == fact.Template && isShown(file.Source[:secret.Start]) || isPageText(file, secret) {
		return true
	}
	role, isTyped := in.Settings.RoleOf(file), !random.Is(secret.Value)
	if role == setting.Template {
		return isTyped && (secret.Host == "" || !strings.Contains(lineBefore(file, secret), "://"))
	}
	if document := file.Root().Kid(fact.Body); document.Entry("openapi").OK() || document.Entry("swagger").OK() {
		return true
	}
	if secret.What != "password" || !isTyped {
		return false
	}
	isData := file.Language == fact.JSON || file.Language == fact.YAML || file.Language == fact.Template
	return isData && role == setting.Unrelated || hasMadeUpUser(file, secret) && !isOutside(secret.Host)
}

// isPageText tells whether a secret is text that a page shows: an element's content, or the hint of an empty input.
func isPageText(file *fact.File, secret fact.Secret) bool {
	n := fact.Place{File: file, Offset: secret.Start}.Node()
	if n.Kind() != fact.Literal || file.Language == fact.XML {
		return false
	}
	for n.Parent().Kind() == fact.Text {
		n = n.Parent()
	}
	holder := n.Parent()
	if holder.Kind() == fact.Pair {
		return holder.Kid(fact.Key).Name() == "placeholder"
	}
	return holder.Has(fact.Markup) && !strings.EqualFold(holder.CallName(), "script")
}

// hasMadeUpUser tells whether a password stands in one record with an address at a domain that is kept for examples.
func hasMadeUpUser(file *fact.File, secret fact.Secret) bool {
	const largestRecord = 60
	record := fact.Place{File: file, Offset: secret.Start}.Node().Enclosing(fact.Map)
	if record.Size() > largestRecord || !file.Language.IsCode() {
		return false
	}
	for entry := range record.Kids(fact.Item) {
		isUser := slices.Contains([]string{"email", "username", "user", "login"}, entry.Kid(fact.Key).Name())
		if isUser && strings.Contains(entry.Kid(fact.Value).Name(), "@example.") {
			return true
		}
	}
	return false
}

// isSearchKey tells the key of Algolia's DocSearch, which every visitor's browser is given.
func isSearchKey(file *fact.File, secret fact.Secret) bool {
	record := fact.Place{File: file, Offset: secret.Start}.Node().Enclosing(fact.Map)
	return secret.Name == "apiKey" && record.Entry("appId").OK() && record.Entry("indexName").OK()
}

// isKeyFingerprint tells the fingerprint of an OpenPGP key, by which a build fetches the public key.
func isKeyFingerprint(secret fact.Secret) bool {
	const length = 40
	isHex := len(secret.Value) == length && strings.Trim(secret.Value, "0123456789ABCDEF") == ""
	return isHex && secret.What == "key" && !strings.Contains(strings.ToLower(secret.Name), "api")
}

func lineBefore(file *fact.File, secret fact.Secret) string {
	const longest = 300
	return file.Source[max(file.LineSpan(file.Line(secret.Start)).Start, secret.Start-longest):secret.Start]
}

// isShown tells whether the end of some markup lies in a <pre> or <code> element.
func isShown(markup string) bool {
	const reach = 4 << 10
	markup = markup[max(len(markup)-reach, 0):]
	return slices.ContainsFunc([]string{"pre", "code"}, func(tag string) bool {
		opened := max(strings.LastIndex(markup, "<"+tag+">"), strings.LastIndex(markup, "<"+tag+" "))
		return opened > strings.LastIndex(markup, "</"+tag+">")
	})
}

func secretFinding(in *Input, file *fact.File, secret fact.Secret) Finding {
	f := Finding{At: fact.Place{File: file, Offset: secret.Start}, End: secret.End}
	f.Message = "hard-coded " + secret.What
	if isMadeUp(in, file, secret) {
		f.Message += " that is made up for a test or a demonstration"
		f.Risk, f.Fix = report.Low, "Make sure that it opens nothing real."
	} else if service := localService(in, file, secret); service != "" {
		f.Message += " for " + service
		f.Risk = report.Medium
		f.Fix = "Read it from the environment, so that no real deployment runs with this password."
	} else if isForDevelopment(in, file, secret) {
		f.Message += " for development, tests or examples"
		f.Risk = report.Medium
		f.Fix = "Make sure that it opens nothing real. If it does, replace it, and read it from the environment."
	}
	return f
}

var (
	// testPassword matches a password that says no more than that it is a test's: testpwd, TestPassword123!.
	testPassword = regexp.MustCompile(`^(?i)(test|dummy|fake|demo)[-_]?(pwd|pass|passwd|password)\d*!?$`)
	// madeUpAddress matches the domains that are kept for examples and tests, and the usual throwaway mailboxes.
	madeUpAddress = regexp.MustCompile(`@(example\.|yopmail\.|mailinator\.|.*\.(test|example|invalid)$)`)
)

// isMadeUp tells a typed password that calls itself a test's, or is that of a made-up user in data for development.
func isMadeUp(in *Input, file *fact.File, secret fact.Secret) bool {
	if secret.What != "password" || secret.Random || isOutside(secret.Host) {
		return false
	}
	address := fact.Place{File: file, Offset: secret.Start}.Node().Enclosing(fact.Map).Entry("email").Name()
	return testPassword.MatchString(secret.Value) ||
		madeUpAddress.MatchString(address) && isForDevelopment(in, file, secret)
}

// localService describes the service on the same machine or deployment that a password is for, if it is for one.
func localService(in *Input, file *fact.File, secret fact.Secret) string {
	if secret.What != "password" && (secret.Random || !startsService(file, secret)) {
		return ""
	}
	role := in.Settings.RoleOf(file)
	isDeployment := role == setting.Compose || role == setting.Deployment
	isLocal := isLoopback(secret.Host) || in.Settings.Deploys(secret.Host)
	switch {
	case isDeployment && (isLocal || !isOutside(secret.Host)),
		(isDeployment || !secret.Random) && startsService(file, secret):
		return "a service of the repository's own deployment"
	case !secret.Random && !isOutside(secret.Host) && file.Language == fact.Shell && startsAnyService(file):
		return "a service that the script starts"
	case isLocal:
		return secret.Host
	}
	return ""
}

// isForDevelopment tells, by the words of its file's path, its name and the keys around it, whether a secret is for
// development, tests or examples.
func isForDevelopment(in *Input, file *fact.File, secret fact.Secret) bool {
	isStockPassword := slices.Contains(stockPasswords, strings.ToLower(secret.Value)) && !isOutside(secret.Host)
	isTestValue := strings.HasPrefix(secret.Value, "sk_test_") || strings.HasPrefix(secret.Value, "test")
	if in.Settings.RoleOf(file) == setting.Template || isStockPassword || isTestValue {
		return true
	}
	// In a Java package, "com/example" and "dev" are parts of a domain.
	folder, _, _ := strings.Cut("/"+path.Dir(file.Path)+"/", "/src/main/")
	names := []string{folder, path.Base(file.Path), secret.Name}
	for n := (fact.Place{File: file, Offset: secret.Start}).Node(); n.OK(); n = n.Parent() {
		if n.Kind() == fact.Pair {
			names = append(names, n.Kid(fact.Key).Name())
		}
	}
	words := casing.LowerWords(strings.Join(names, " "))
	has := func(list ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	// The settings that node-config reads first are those of a developer's machine, unless a vendor issued the key.
	isDefault := strings.Contains("/"+file.Path, "/config/default.") && secret.Name != ""
	isDevFolder := strings.Contains(folder, "dev/")
	return (isDefault || isDevFolder || has(developmentWords...)) && !has("prod", "production", "live")
}

var (
	developmentWords = []string{
		"dev", "develop", "development", "devcontainer", "local", "test", "tests", "testing", "e2e", "circleci",
		"example", "examples", "sample", "samples", "demo", "demos", "seed", "seeds", "seeder", "seeders", "populate",
		"fixture", "fixtures", "mock", "mocks", "sandbox", "playground", "tutorial",
	}
	// stockPasswords are those that local database and broker images are run with.
	stockPasswords = []string{"postgres", "mysql", "root", "guest", "minioadmin"}
)

func isLoopback(host string) bool {
	address, _ := netip.ParseAddr(strings.Trim(host, "[]"))
	return address.IsLoopback() || address.IsUnspecified() || strings.HasSuffix(host, ".localhost") ||
		slices.Contains([]string{"localhost", ".", "(local)", "(localdb)", "host.docker.internal"}, host)
}

func isOutside(host string) bool {
	return strings.Contains(host, ".") && !strings.Contains(host, "example.")
}

func startsAnyService(file *fact.File) bool {
	const first = 20
	secrets := file.Secrets[:min(len(file.Secrets), first)]
	return slices.ContainsFunc(secrets, func(s fact.Secret) bool { return startsService(file, s) })
}

// setUpNames are the variables that stock images take their first password from.
var setUpNames = []string{
	"POSTGRES_PASSWORD", "ROOT_PASSWORD", "MYSQL_PASSWORD", "SA_PASSWORD", "DEFAULT_PASS", "MINIO_SECRET_KEY",
}

// startsService tells whether a password is the one that a stock image is set up with.
func startsService(file *fact.File, secret fact.Secret) bool {
	line := lineBefore(file, secret)
	return slices.ContainsFunc(setUpNames, func(name string) bool { return strings.Contains(line, name) })
}
