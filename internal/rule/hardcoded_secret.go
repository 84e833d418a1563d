package rule

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect/setting"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/report"
)

var hardcodedSecret = rule{
	Rule: report.Rule{
		ID: "hardcoded-secret", Risk: report.High, Security: true,
		Summary: "A key, token or password stands in source or committed settings.",
		Explanation: "Everyone who can read the repository, or its history, can use the secret. The risk is medium for a password to " +
			"loopback or to a service of the repository's own deployment. Empty values, references, placeholders and names of " +
			"secrets do not count. A secret is masked in all output; in tests and comments it is masked but not reported.",
		Example: `client = Mailer(api_key="****")`,
		Fix:     "Replace the secret where it was issued, then read the new one from the environment or a secret store.",
	},
	check: func(in *Input) []Finding {
		var findings []Finding
		for _, file := range in.Scan.Files {
			for _, secret := range file.Secrets {
				if !file.InComment(secret.Start) && !isSample(in, file, secret) && !isSearchKey(file, secret) {
					findings = append(findings, secretFinding(in, file, secret))
				}
			}
		}
		return findings
	},
}

// isSample tells whether a secret only shows what one looks like: in a page's sample code or an API's description, or for a
// password, in an env template or in data that is no settings.
func isSample(in *Input, file *fact.File, secret fact.Secret) bool {
	if file.Language == fact.Template && isShown(file.Source[:secret.Start]) {
		return true
	}
	role := in.Settings.RoleOf(file)
	if role == setting.Template {
		return secret.Digest == "" && (secret.Host == "" || !strings.Contains(lineBefore(file, secret), "://"))
	}
	if document := file.Root().Kid(fact.Body); document.Kind() == fact.Map && (document.Entry("openapi").OK() || document.Entry("swagger").OK()) {
		return true
	}
	isData := file.Language == fact.JSON || file.Language == fact.YAML || file.Language == fact.Template
	return isData && role == setting.Unrelated && secret.What == "password" && secret.Digest == ""
}

// isSearchKey tells the key of Algolia's DocSearch, which every visitor's browser is given.
func isSearchKey(file *fact.File, secret fact.Secret) bool {
	const near = 300
	around := file.Source[max(secret.Start-near, 0):min(secret.End+near, len(file.Source))]
	return strings.Contains(lineBefore(file, secret), " apiKey") && strings.Contains(around, "appId") && strings.Contains(around, "indexName")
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
		return max(strings.LastIndex(markup, "<"+tag+">"), strings.LastIndex(markup, "<"+tag+" ")) > strings.LastIndex(markup, "</"+tag+">")
	})
}

func secretFinding(in *Input, file *fact.File, secret fact.Secret) Finding {
	f := Finding{At: fact.Place{File: file, Offset: secret.Start}, End: secret.End, Message: "hard-coded " + secret.What}
	if secret.What != "password" && (secret.Digest != "" || !startsService(file, secret)) {
		return f
	}
	role := in.Settings.RoleOf(file)
	isDeployment := role == setting.Compose || role == setting.Deployment
	isLocal := isLoopback(secret.Host) || in.Settings.Deploys(secret.Host)
	switch {
	case isDeployment && (isLocal || !isOutside(secret.Host)), (isDeployment || secret.Digest == "") && startsService(file, secret):
		f.Message += " for a service of the repository's own deployment"
	case secret.Digest == "" && !isOutside(secret.Host) && file.Language == fact.Shell && startsAnyService(file):
		f.Message += " for a service that the script starts"
	case isLocal:
		f.Message += " for " + secret.Host
	default:
		return f
	}
	f.Risk, f.Fix = report.Medium, "Read it from the environment, so that no real deployment runs with this password."
	return f
}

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
	return slices.ContainsFunc(file.Secrets[:min(len(file.Secrets), first)], func(s fact.Secret) bool { return startsService(file, s) })
}

// startsService tells whether a password is the one that a stock image is set up with.
func startsService(file *fact.File, secret fact.Secret) bool {
	line := lineBefore(file, secret)
	return slices.ContainsFunc([]string{"POSTGRES_PASSWORD", "ROOT_PASSWORD", "MYSQL_PASSWORD", "SA_PASSWORD", "DEFAULT_PASS", "MINIO_SECRET_KEY"},
		func(name string) bool { return strings.Contains(line, name) })
}
