package metric

import (
	"regexp"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/text/lex"
	"github.com/shadowscan/shadowscan/report"
)

var (
	// embeddedQuery matches a panel's query in a dashboard that is itself a string, as in a ConfigMap.
	embeddedQuery = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"expr"\s*:\s*"((?:[^"\\]|\\.)*)"`)
	})
	// quotedName matches the name inside a selector: {__name__="up"}, or {"http.requests"}.
	quotedName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:__name__\s*=\s*"([\w.:]+)"|[{,]\s*"([\w.:]+)"\s*[,}])`)
	})
)

// readQueries reads the PromQL in a data file, and the metrics that its recording rules make.
func readQueries(file *fact.File, found *resource.Found) {
	for pair := range file.Root().Below(fact.Pair) {
		key, value := pair.Kid(fact.Key).Name(), pair.Kid(fact.Value)
		if value.Kind() != fact.Literal && value.Kind() != fact.Text {
			continue
		}
		if key == "record" && pair.Parent().Entry("expr").OK() && value.Kind() == fact.Literal {
			found.Add(resource.Site{Kind: resource.Metric, Name: value.Name(), Access: report.Declare, At: value.At()})
		}
		isDashboard := strings.HasSuffix(key, "json")
		if !isDashboard && !holdsQuery(key, pair) {
			continue
		}
		passage := detect.PassageOf(value, func(string) string { return "$x" })
		read := func(query string, start int) {
			for _, span := range Names(query) {
				at := passage.Place(start + span.Start)
				found.Add(resource.Site{
					Kind: resource.Metric, Name: query[span.Start:span.End], Access: report.Read, At: at,
				})
			}
		}
		if !isDashboard {
			read(passage.Text, 0)
			continue
		}
		unescape := strings.NewReplacer(`\"`, ` "`, `\n`, "  ", `\t`, "  ", `\r`, "  ")
		for _, match := range embeddedQuery().FindAllStringSubmatchIndex(passage.Text, -1) {
			read(unescape.Replace(passage.Text[match[2]:match[3]]), match[2])
		}
	}
}

func holdsQuery(key string, pair fact.Node) bool {
	holder := pair.Parent()
	hasAny := func(keys string) bool {
		for other := range strings.FieldsSeq(keys) {
			if holder.Entry(other).OK() {
				return true
			}
		}
		return false
	}
	switch key {
	case "expr":
		isTarget := holder.Parent().Parent().Kid(fact.Key).Name() == "targets"
		return isTarget || hasAny("alert record refId datasource legendFormat eval_time")
	case "query", "definition":
		first := pair.Kid(fact.Value)
		if first.Kind() == fact.Text {
			first = first.Kid(fact.Item)
		}
		// KEDA and Argo Rollouts name the server beside the query.
		isForServer := hasAny("serverAddress") || holder.Parent().Kid(fact.Key).Name() == "prometheus"
		return isForServer || lex.StartsWith(first.Name(), "label_values(", "query_result(")
	}
	return key == "error_query" || key == "total_query" || key == "errorQuery" || key == "totalQuery"
}

const (
	// labelLists are the keywords that a list of labels may follow.
	labelLists = "by without on ignoring group_left group_right"
	// keywords holds the aggregations too, since "sum by (job) (x)" has no bracket after its first word.
	keywords = `and or unless offset bool atan2 inf nan sum min max avg group stddev stdvar count count_values
		bottomk topk quantile limitk limit_ratio`
)

// Names returns where a query names metrics. A parser would refuse the variables that dashboards and charts put in
// their queries, so this only tells words apart. A query with a pipe is one for logs, and names none.
func Names(query string) (names []fact.Span) {
	if strings.HasPrefix(query, "label_values(") {
		// The last argument is a label.
		query = query[:max(strings.LastIndexByte(query, ','), 0)]
	}
	for at := 0; at < len(query); {
		start := at
		switch c := query[at]; {
		case c == '|':
			return nil
		case c == '#':
			at = after(query, at, '\n')
		case c == '"' || c == '\'' || c == '`':
			at = after(query, at, c)
		case c == '[':
			at = after(query, at, ']')
		case c == '{':
			at = after(query, at, '}')
			if match := quotedName().FindStringSubmatchIndex(query[start:at]); match != nil {
				names = append(
					names,
					fact.Span{Start: start + max(match[2], match[4]), End: start + max(match[3], match[5])},
				)
			}
		case c == '$' || lex.IsASCIIWordByte(c):
			at = wordEnd(query, at)
			word, rest := query[start:at], strings.TrimLeft(query[at:], " \t\r\n")
			switch lower := strings.ToLower(word); {
			case lex.Among(lower, labelLists) && strings.HasPrefix(rest, "("):
				at = after(query, at, ')')
			case c <= '9', strings.ContainsAny(word, "$."), strings.HasPrefix(rest, "("):
			case !lex.Among(lower, labelLists) && !lex.Among(lower, keywords):
				names = append(names, fact.Span{Start: start, End: at})
			}
		default:
			at++
		}
	}
	return names
}

// wordEnd passes over a name or a number, with the variables in it.
func wordEnd(query string, at int) int {
	for at < len(query) && (lex.IsASCIIWordByte(query[at]) || strings.IndexByte("$:.", query[at]) >= 0) {
		if at++; strings.HasPrefix(query[at-1:], "${") {
			at = after(query, at, '}')
		}
	}
	return at
}

// after returns the offset behind the mark that closes what opens at an offset. Braces hold strings, which may hold
// any mark.
func after(query string, open int, mark byte) int {
	for at := open + 1; at < len(query); at++ {
		switch c := query[at]; {
		case c == mark:
			return at + 1
		case c == '\\':
			at++
		case mark == '}' && (c == '"' || c == '\'' || c == '`'):
			at = after(query, at, c) - 1
		}
	}
	return len(query)
}
