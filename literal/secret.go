package literal

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/internal/text/random"
)

// Secret is a credential that stands in a text.
type Secret struct {
	// Start and End are byte offsets.
	Start, End int
	// What describes it: "password", "AWS access key".
	What string
	// Host is the host that a password is for, where the text around it says.
	Host string
	// Random is set when the value is too unlike words to recur by chance.
	Random bool
	// Name is the name that the secret is given, if it was found by one.
	Name string
	// Edition is that of the rules that first found such a secret, from 1. A caller that numbers the secrets of a text
	// keeps its numbers from one release to the next by counting each edition apart.
	Edition int
}

// issued is a credential that its issuer marks with a prefix.
type issued struct {
	prefixes []string
	// rest matches what follows the prefix; its group, if it has one, is the secret part.
	rest, what string
}

const awsKey = "AWS access key"

var issuedForms = []issued{
	{[]string{"AKIA", "ASIA"}, `[A-Z2-7]{16}\b`, awsKey},
	{[]string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}, `\w{30,}`, "GitHub token"},
	{[]string{"glpat-"}, `[\w-]{20,}`, "GitLab token"},
	{[]string{"xoxb-", "xoxp-", "xoxa-", "xoxs-", "xapp-"}, `[\w-]{20,}`, "Slack token"},
	{[]string{"hooks.slack.com/services/"}, `\w+/\w+/(\w{20,})`, "Slack webhook"},
	{[]string{"discord.com/api/webhooks/", "discordapp.com/api/webhooks/"}, `\d+/([\w-]{40,})`, "Discord webhook"},
	{[]string{"api.telegram.org/bot"}, `\d+:([\w-]{30,})`, "Telegram token"},
	{[]string{"sk_live_", "sk_test_", "rk_live_", "whsec_"}, `\w{16,}`, "Stripe key"},
	{[]string{"sk-"}, `[\w-]{32,}`, "API key"},
	{[]string{"AIza"}, `[\w-]{35}`, "Google API key"},
	{[]string{"GOCSPX-"}, `[\w-]{24,}`, "Google client secret"},
	{[]string{"SG."}, `[\w-]{20,}\.[\w-]{20,}`, "SendGrid key"},
	{[]string{"npm_", "hf_", "shpat_", "dop_v1_", "pypi-"}, `[A-Za-z0-9]{32,}[\w-]*`, "access token"},
	{[]string{"eyJ"}, `[\w-]{10,}\.eyJ[\w-]{10,}\.([\w-]{20,})`, "JSON Web Token"},
	{[]string{"Bearer "}, `([\w.~+/-]{20,}=*)`, "bearer token"},
	{[]string{"Basic "}, `([A-Za-z0-9+/]{16,}=*)`, "password"},
}

// nameMarks are the parts that the name of a secret has one of.
var nameMarks = []string{"pass", "pwd", "secret", "token", "key", "credential", "identified", "auth"}

const keyHeader = "PRIVATE KEY"

// triggers marks the first three characters of all that can announce a secret, so that most bytes cost one look-up.
var triggers = sync.OnceValue(func() *[1 << 15]bool {
	var table [1 << 15]bool
	marks := slices.Concat([]string{"://", "@tcp(", keyHeader}, nameMarks, clients)
	for _, form := range issuedForms {
		marks = append(marks, form.prefixes...)
	}
	for _, mark := range marks {
		table[int(mark[0]&31)<<10|int(mark[1]&31)<<5|int(mark[2]&31)] = true
	}
	return &table
})

var issuedPatterns = sync.OnceValue(func() []*regexp.Regexp {
	patterns := make([]*regexp.Regexp, len(issuedForms))
	for i, form := range issuedForms {
		patterns[i] = regexp.MustCompile("^" + form.rest)
	}
	return patterns
})

// reach bounds how far from its mark a secret is sought.
const reach = 2048

type secretFinder struct {
	text string
	// bare is set where a value needs no quotes.
	bare  bool
	found []Secret
	// next is where the search goes on.
	next int
}

// Secrets finds the keys, tokens and passwords in a text, in order and without overlap. It passes over empty values,
// references, placeholders and names. Set bare where values need no quotes, as in env files, YAML and shell.
func Secrets(text string, bare bool) []Secret {
	f := secretFinder{text: text, bare: bare}
	table, window := triggers(), 0
	for i := range len(text) {
		if window = (window<<5 | int(text[i]&31)) & (1<<15 - 1); table[window] && i-2 >= f.next {
			f.look(i - 2)
		}
	}
	slices.SortStableFunc(f.found, func(a, b Secret) int { return a.Start - b.Start })
	kept := f.found[:0]
	for _, s := range f.found {
		if last := len(kept) - 1; last < 0 || s.Start >= kept[last].End {
			kept = append(kept, s)
		} else if s.Edition < kept[last].Edition {
			kept[last] = s
		}
	}
	return kept
}

func (f *secretFinder) from(at int) string { return f.text[at:min(at+reach, len(f.text))] }

func (f *secretFinder) add(start, end int, what, host, name string) {
	f.found = append(f.found, Secret{start, end, what, host, random.Likely(f.text[start:end]), name, 1})
}

func (f *secretFinder) look(at int) {
	rest := f.from(at)
	isMarked := func(mark string) bool { return strings.EqualFold(rest[:min(len(mark), len(rest))], mark) }
	switch {
	case strings.HasPrefix(rest, "://"):
		f.url(at + len("://"))
		f.widerURL(at + len("://"))
	case strings.HasPrefix(rest, "@tcp("):
		f.goDSN(at)
	case strings.HasPrefix(rest, keyHeader+"-----") || strings.HasPrefix(rest, keyHeader+" BLOCK-----"):
		f.privateKey(at)
	case slices.ContainsFunc(nameMarks, isMarked):
		f.named(at)
	case slices.ContainsFunc(clients, isMarked):
		f.command(at)
	case at == 0 || !lex.IsASCIIWordByte(f.text[at-1]):
		f.issued(at, rest)
	}
}

func (f *secretFinder) issued(at int, rest string) {
	for i, form := range issuedForms {
		for _, prefix := range form.prefixes {
			if prefix[0] != rest[0] || !strings.HasPrefix(rest, prefix) {
				continue
			}
			match := issuedPatterns()[i].FindStringSubmatchIndex(rest[len(prefix):])
			if match == nil {
				return
			}
			after := at + len(prefix)
			start, end := at, after+match[1]
			if len(match) > 2 {
				start = after + match[2]
			}
			// Any letters may follow the prefix of an AWS key id, and a third of them could be spoken.
			switch value := f.text[max(start, after):end]; {
			case isPlaceholder(value):
			case random.Is(value):
				f.add(start, end, form.what, "", "")
			case random.Likely(value), form.what == awsKey && !lex.ContainsAny(value, "ABCDEF", "234567"):
				f.addWider(start, end, form.what, "", "")
				f.found[len(f.found)-1].Random = true
			}
			f.next = end
			return
		}
	}
}

// url reads scheme://user:password@host from after the slashes.
func (f *secretFinder) url(at int) {
	authority := upTo(f.from(at), "/\"'`<> \t\r\n\\,")
	sign := strings.LastIndexByte(authority, '@')
	colon := strings.IndexByte(authority[:max(sign, 0)], ':')
	if colon < 0 || strings.ContainsAny(authority[:colon], "?") {
		return
	}
	// The colon of ${USER:-name} parts nothing.
	if brace := strings.IndexByte(authority[colon:sign], '}'); brace >= 0 {
		return
	}
	f.password(at+colon+1, at+sign, upTo(authority[sign+1:], ":?;)"))
}

// goDSN reads user:password@tcp(host), the form of Go's MySQL driver.
func (f *secretFinder) goDSN(sign int) {
	before := f.text[max(sign-maxPassword, 0):sign]
	before = before[strings.LastIndexAny(before, "\"'`=/ \t\n")+1:]
	if _, password, ok := strings.Cut(before, ":"); ok {
		f.password(sign-len(password), sign, upTo(f.from(sign+len("@tcp(")), ":)\"'"))
	}
}

func (f *secretFinder) password(start, end int, host string) {
	value := f.text[start:end]
	if value != "" && !isPlaceholder(value) && (random.Is(value) || !isSampleHost(host)) {
		f.add(start, end, "password", strings.ToLower(host), "")
	}
}

// privateKey masks each line of a PEM block, and leaves the quotes and escapes between them.
func (f *secretFinder) privateKey(at int) {
	if !strings.Contains(f.text[max(at-24, 0):at], "BEGIN") {
		return
	}
	const longest, shortestLine = 16 << 10, 40
	body, _, _ := strings.Cut(f.text[at:min(at+longest, len(f.text))], "-----END")
	f.next = at + len(body)
	start, end := -1, -1
	for i := 0; i < len(body); i++ {
		from := i
		for i < len(body) && isBase64Byte(body[i]) {
			i++
		}
		line := body[from:i]
		continues := start >= 0 && from-end < shortestLine && len(line) >= 4
		if continues || len(line) >= shortestLine && random.Is(line) {
			if start < 0 {
				start = from
			}
			end = i
		}
		if i < len(body) && body[i] == '\\' {
			i++
		}
	}
	if start >= 0 {
		f.found = append(f.found, Secret{Start: at + start, End: at + end, What: "private key", Edition: 1})
	}
}

// Mask returns text with each secret overwritten by "*", byte for byte. Of a private key, which may span lines and
// strings, the line ends, quotes and escapes stay.
func Mask(text string, secrets []Secret) string {
	if len(secrets) == 0 {
		return text
	}
	masked := []byte(text)
	for _, secret := range secrets {
		isBlock := secret.What == "private key"
		for i := secret.Start; i < secret.End; i++ {
			before, after := text[max(i-1, 0)], text[min(i+1, len(text)-1)]
			isJoint := text[i] == '+' && !isBase64Byte(before) && !isBase64Byte(after)
			switch {
			case !isBlock || isBase64Byte(text[i]) && !isJoint:
				masked[i] = '*'
			case text[i] == '\\':
				i++
			}
		}
	}
	return string(masked)
}

func upTo(text, ends string) string {
	if i := strings.IndexAny(text, ends); i >= 0 {
		return text[:i]
	}
	return text
}

func isLower(c byte) bool { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isBase64Byte(c byte) bool {
	return isLower(c) || isUpper(c) || isDigit(c) || c == '+' || c == '/' || c == '='
}
