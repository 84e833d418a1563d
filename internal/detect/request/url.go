package request

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/resolve"
)

// target is where a URL leads.
type target struct {
	host, path        string
	based, configured bool
	doubtful          bool
	// isRooted is set unless the path is relative to the page or client that it stands in.
	isRooted bool
	// inferred is set where the start of the path is a guess at what the base ends with.
	inferred bool
	// isOpen is set where something unknown trails the path: a query, or else more of the path.
	isOpen bool
}

const hole = "{}"

// parse reads a URL. A nil piece is the joint between a client's base and a path. It is not ok if it names nothing.
func parse(spelling resolve.Spelling) (t target, ok bool) {
	text, configured := flatten(spelling)
	t.configured = configured
	if rest, hasProtocol := strings.CutPrefix(text, hole+"//"+hole); hasProtocol {
		// location.protocol ends with its colon.
		text = "//" + hole + rest
	}
	if scheme, rest, hasScheme := strings.Cut(text, "://"); hasScheme && !strings.ContainsAny(scheme, "/?") {
		if scheme != hole && !strings.HasPrefix(strings.ToLower(scheme), "http") && !strings.HasPrefix(scheme, "ws") {
			return t, false
		}
		text = t.takeHost(rest)
	} else if rest, isAbsolute := strings.CutPrefix(text, "//"); isAbsolute {
		text = t.takeHost(rest)
	} else if rest, isBased := strings.CutPrefix(text, hole); isBased {
		t.based = true
		text = rest
		// Without a "/", what follows the base may be the tail of a name.
		t.doubtful = !strings.Contains(text, "/")
		if text == "" || text[0] != '/' && !detect.HasWord(text[:1]) {
			return t, false
		}
	}
	if end := strings.IndexAny(text, "?#&"); end >= 0 {
		text = text[:end]
	}
	t.isRooted = t.isRooted || strings.HasPrefix(text, "/")
	// Where "../" leads depends on the page, while "./" says no more than a bare path does.
	text = strings.TrimPrefix(text, "./")
	isOtherName := !t.isRooted && (strings.Contains(text, ":") || strings.HasPrefix(text, "."))
	if t.host == "" && (isOtherName || strings.ContainsAny(text, " \t\n<>\\")) {
		return t, false
	}
	t.path = cleanPath(text)
	t.isOpen = strings.HasSuffix(text, hole) && !strings.HasSuffix(t.path, hole)
	return t, t.host != "" || detect.HasWord(t.path) || t.isRooted && t.path == "/" && !t.based
}

// flatten writes a URL with "{}" for its holes. A setting at the start reads as its default, if that is a whole URL.
func flatten(spelling resolve.Spelling) (flat string, configured bool) {
	var out strings.Builder
	for i, piece := range spelling {
		switch text := out.String(); {
		case piece == nil:
			if !strings.HasSuffix(text, "/") {
				out.WriteByte('/')
			}
		case piece.Kind == resolve.Literal && i > 0 && spelling[i-1] == nil:
			// On an empty base, a second slash would make the path's first word a host.
			out.WriteString(strings.TrimPrefix(piece.Text, "/"))
		case piece.Kind == resolve.Literal:
			out.WriteString(piece.Text)
		case isAuthority(text) && isSetting(piece):
			configured = true
			if fallback, _ := piece.WithDefaults().Constant(); text == "" && strings.Contains(fallback, "://") {
				out.WriteString(fallback)
				continue
			}
			fallthrough
		case !strings.HasSuffix(text, hole):
			out.WriteString(hole)
		}
	}
	return strings.ReplaceAll(out.String(), hole+hole, hole), configured
}

// isAuthority tells whether what comes after a URL's start is still its scheme or host.
func isAuthority(start string) bool {
	return start == "" || start == hole || strings.HasSuffix(start, "://")
}

// foreignPorts are those of well-known servers that run beside an application, and have an /api or /v1 of their own:
// Docker, Qdrant, Meilisearch, InfluxDB, Vault, Consul, Prometheus, Elasticsearch, Ollama and RabbitMQ.
var foreignPorts = []string{"2375", "6333", "7700", "8086", "8200", "8500", "9090", "9200", "11434", "15672"}

// takeHost reads the authority at the start of rest, and returns the path after it.
func (t *target) takeHost(rest string) string {
	end := strings.IndexAny(rest, "/?#")
	if end < 0 {
		end = len(rest)
	}
	host := strings.ToLower(rest[strings.LastIndexByte(rest[:end], '@')+1 : end])
	if colon := strings.LastIndexByte(host, ':'); colon >= 0 && !strings.HasSuffix(host, "]") {
		t.based = t.based || isLoopback(host[:colon]) && slices.Contains(foreignPorts, host[colon+1:])
		host = host[:colon]
	}
	// "https://api.example.com" + path leaves the hole touching the host.
	path := rest[end:]
	if name, open := strings.CutSuffix(host, hole); open && name != "" && !strings.HasSuffix(name, ".") {
		host, path = name, "/"+hole+path
	}
	t.isRooted = true
	lacksDomain := strings.Contains(host, hole) && strings.Count(host[strings.LastIndex(host, hole):], ".") < 2
	switch {
	case isLoopback(host):
	case host == "", lacksDomain, strings.ContainsAny(host, " $%<"):
		t.based = true
	default:
		t.host = host
	}
	return path
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return hasDomain(host, "localhost") || err == nil && (address.IsLoopback() || address.IsUnspecified())
}

// isInternal tells a host that only a private network can name.
func isInternal(host string) bool {
	if address, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return address.IsPrivate()
	}
	return !strings.Contains(host, ".") || hasDomain(host, "local", "internal", "svc")
}

// IsReserved tells a host that is set aside for examples and tests.
func IsReserved(host string) bool {
	return hasDomain(host, "example.com", "example.org", "example.net", "example", "test", "invalid")
}

func hasDomain(host string, domains ...string) bool {
	for _, domain := range domains {
		if host == domain || strings.HasSuffix(host, "."+domain) {
			return true
		}
	}
	return false
}

// keywords are the segments of OData and FHIR that look like a parameter of TanStack Router.
var keywords = []string{"$value", "$count", "$ref", "$batch", "$metadata", "$everything", "$export", "$validate"}

// isPlaceholder tells a segment that a library fills in: :id, $id, %s, %{id} or {id}.
func isPlaceholder(segment string) bool {
	switch segment[0] {
	case '$':
		return !slices.Contains(keywords, segment)
	case '%':
		return len(segment) == 2 || strings.HasPrefix(segment, "%{")
	case '{':
		return strings.IndexByte(segment, '}') == len(segment)-1
	}
	return segment[0] == ':'
}

// cleanPath writes a path as a route's name. A hole that trails a word is taken for a query or a format.
func cleanPath(path string) string {
	parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "." })
	for i, part := range parts {
		word, trails := strings.CutSuffix(part, hole)
		switch {
		case isPlaceholder(part):
			parts[i] = hole
		case trails && i == len(parts)-1 && !strings.Contains(word, hole) && detect.HasWord(word[len(word)-1:]):
			parts[i] = word
		}
	}
	return "/" + strings.Join(parts, "/")
}
