package research

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/shadowscan/shadowscan/internal/scout/stack"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// patterns are ways of building that have well-known pitfalls. Other spellings follow the first, after "=".
const patterns = `OAuth=oauth2, OpenID Connect=oidc, SAML, single sign-on=sso, JWT,
	two-factor authentication=2fa=totp=mfa, WebAuthn=passkey, authentication=auth, role-based access control=rbac,
	rate limiting=rate limit=rate limiter=throttling, caching=cache, pagination=paginate, WebSockets,
	server-sent events=sse, webhooks, full-text search, file uploads, background jobs=background task=job queue,
	retries=retry, circuit breaker, feature flags, multi-tenancy=multi-tenant=multitenancy,
	internationalization=i18n=localization, event sourcing, CQRS, CSRF, CORS, encryption, streaming,
	push notifications, audit log, soft delete, idempotency, tracing=opentelemetry, server-side rendering=ssr,
	real-time updates=real-time=realtime`

// services are the outside APIs that a task may name without saying "API".
const services = `Stripe, PayPal, Twilio, SendGrid, Mailgun, Slack, Discord, Telegram, OpenAI, Anthropic, Auth0,
	Okta, Firebase, Supabase, Amazon S3=s3, Sentry, Datadog, PagerDuty, Jira, Salesforce, Shopify, Algolia,
	Google Maps, Google Calendar`

// everydayWords are the names of technologies that count only when capitalised, since prose has them too.
const everydayWords = `echo gin chi fiber slim express solid remix rocket bull pest exposed sequel aspire react
	angular ent goose next requests mock time click path debug log build test server client config core http json url
	user uuid cors`

// findNeeds returns what a task names that may need looking up, or else one need for the task as a whole.
func findNeeds(task Task) []Need {
	text, base := newWords(task.Text), baseOf(task.Stack)
	needs := technologies(text, task.Stack, base)
	for _, name := range text.among(patterns) {
		needs = append(needs, patternNeed(name, base))
	}
	for _, name := range slices.Concat(text.among(services), text.apis()) {
		covers := func(n Need) bool { return strings.Contains(strings.ToLower(n.Topic), strings.ToLower(name)) }
		if !slices.ContainsFunc(needs, covers) {
			needs = append(needs, apiNeed(name, base))
		}
	}
	if len(needs) == 0 {
		whole := patternNeed(text.gist(), base)
		whole.isNew = false
		needs = append(needs, whole)
	}
	return needs
}

// baseOf returns what most of the repository is built on: "Flask 2.3.2".
func baseOf(s *stack.Stack) string {
	for _, e := range slices.Concat(s.Of(stack.Framework), s.Of(stack.Language)) {
		return e.Title()
	}
	return ""
}

func technologies(text words, s *stack.Stack, base string) []Need {
	var needs []Need
	seen := map[string]bool{}
	add := func(name, title string, isNew bool) {
		if key := newWords(name).joined; !seen[key] && text.names(name) {
			seen[key] = true
			need := Need{Kind: "technology", Topic: title, Status: Missing, isNew: isNew}
			need.Queries = []string{
				title + " documentation", title + " best practices", title + " known issues and breaking changes",
			}
			if isNew && base != "" {
				need.Queries[1], need.Queries[2] = title+" with "+base, title+" best practices and pitfalls"
			}
			needs = append(needs, need)
		}
	}
	for _, e := range s.Entries {
		if stack.IsBuiltOn(e.Category) {
			add(e.Name, e.Title(), false)
		}
	}
	for _, d := range s.Dependencies {
		if !strings.HasPrefix(d.Name, "@types/") {
			add(path.Base(d.Name), stack.Entry{Name: d.Name, Version: d.Version, Locked: d.Locked}.Title(), false)
		}
	}
	for _, name := range stack.Known() {
		add(name, name, true)
	}
	return needs
}

func patternNeed(name, base string) Need {
	topic := name
	if base != "" {
		topic += " in " + base
	}
	queries := []string{topic, topic + " best practices", topic + " pitfalls"}
	return Need{Kind: "pattern", Topic: topic, Queries: queries, Status: Missing, isNew: true}
}

func apiNeed(name, base string) Need {
	topic := name + " API"
	queries := []string{topic + " reference", topic + " authentication, errors and rate limits",
		strings.TrimSpace(topic + " example " + base)}
	return Need{Kind: "api", Topic: topic, Queries: queries, Status: Missing, isNew: true}
}

// words is a task's text, split so that "Next.js", "next js" and "rate-limit" compare as people mean them.
type words struct {
	written []string
	// joined has each word in lower case, without a plural's "s", between spaces.
	joined string
}

func newWords(text string) words {
	text = strings.NewReplacer("PostgreSQL", "Postgres", "postgresql", "postgres").Replace(text)
	w := words{written: strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})}
	var joined strings.Builder
	for _, word := range w.written {
		joined.WriteString(" " + strings.TrimSuffix(strings.ToLower(word), "s"))
	}
	w.joined = joined.String() + " "
	return w
}

func (w words) has(phrase string) bool { return strings.Contains(w.joined, newWords(phrase).joined) }

// names tells whether the text means a technology by its name.
func (w words) names(name string) bool {
	if slices.Contains(strings.Fields(everydayWords), strings.ToLower(name)) {
		return slices.Index(w.written, strings.ToUpper(name[:1])+name[1:]) > 0
	}
	return len(name) > 1 && len(newWords(name).written) > 0 && w.has(name)
}

// among returns the entries of a list that the text has in any spelling.
func (w words) among(list string) []string {
	var found []string
	for entry := range strings.SplitSeq(list, ",") {
		if spellings := strings.Split(strings.TrimSpace(entry), "="); slices.ContainsFunc(spellings, w.has) {
			found = append(found, spellings[0])
		}
	}
	return found
}

// apis returns the proper names that stand before "API" or "SDK".
func (w words) apis() []string {
	var found []string
	for i := 1; i+1 < len(w.written); i++ {
		name, next := w.written[i], w.written[i+1]
		ours := slices.Contains([]string{"REST", "HTTP", "JSON", "GraphQL", "CRUD", "Web", "RESTful"}, name)
		if (next == "API" || next == "SDK") && unicode.IsUpper([]rune(name)[0]) && !ours {
			found = append(found, name)
		}
	}
	return found
}

// gist returns the first words that say what a task is about.
func (w words) gist() string {
	const filler = "a an the to of for in on and with that add implement create build make please we should new"
	var kept []string
	for _, word := range w.written {
		if word = strings.ToLower(word); len(kept) < 6 && len(word) <= 30 && !lex.Among(word, filler) {
			kept = append(kept, word)
		}
	}
	return strings.Join(kept, " ")
}
