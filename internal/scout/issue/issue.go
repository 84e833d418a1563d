// Package issue reads a tracker item, and writes the context.json against which quotes from it are verified.
// Anyone may have written an item, so all its text is untrusted.
package issue

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/source"
	"github.com/shadowscan/shadowscan/internal/scout/grid"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

const (
	// MaxSize is far above an item with hundreds of comments.
	MaxSize = 16 << 20
	// ContextName is the name of the file that verify looks for beside a document.
	ContextName = "context.json"
	maxCriteria = 10
	// maxCriterion is the length of a long sentence.
	maxCriterion = 240
)

// Issue is a tracker item.
type Issue struct {
	Number int    `json:"number,omitempty"`
	Title  string `json:"title"`
	Body   string `json:"-"`
	// Criteria holds its open boxes, and the points under a heading such as "Acceptance criteria".
	Criteria []string `json:"criteria"`
	// Evidence holds the item itself first, then each comment.
	Evidence []Document `json:"documents"`
}

// Document is a text that research may quote by its Ref.
type Document struct {
	Ref  string `json:"ref"`
	Text string `json:"text"`
}

// Parse reads what `gh issue view --json number,title,body,comments` prints. Other fields are passed over.
func Parse(data []byte) (*Issue, error) {
	const advice = "make it with `gh issue view NUMBER --json number,title,body,comments`"
	if len(data) > MaxSize {
		return nil, fmt.Errorf("it is larger than %d MB", MaxSize>>20)
	}
	var item struct {
		Number      int
		Title, Body string
		Comments    json.RawMessage
	}
	text, _ := source.Decode(data)
	if err := json.Unmarshal([]byte(text), &item); err != nil {
		return nil, errors.New("it is not the JSON of one item; " + advice)
	}
	if strings.TrimSpace(item.Title+item.Body) == "" {
		return nil, errors.New("it has neither a title nor a body; " + advice)
	}
	body := strings.ReplaceAll(item.Body, "\r\n", "\n")
	firstLine, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
	i := &Issue{Number: item.Number, Title: cmp.Or(item.Title, firstLine), Body: body, Criteria: criteriaOf(body)}
	i.Evidence = []Document{{i.ref(), strings.TrimSpace(item.Title + "\n\n" + body)}}
	// The REST API gives only the number of comments.
	var comments []struct{ Body string }
	_ = json.Unmarshal(item.Comments, &comments)
	for n, comment := range comments {
		i.Evidence = append(i.Evidence, Document{fmt.Sprintf("%s-comment-%d", i.ref(), n+1), comment.Body})
	}
	return i, nil
}

func (i *Issue) ref() string {
	if i.Number <= 0 {
		return "issue"
	}
	return "issue-" + strconv.Itoa(i.Number)
}

var listItem = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:[-*+]|\d+[.)])\s+(\[[ xX]\]\s+)?(\S.*)`)
})

func criteriaOf(body string) []string {
	criteria, isUnderHeading := []string{}, false
	for line := range strings.Lines(body) {
		item := listItem().FindStringSubmatch(line)
		switch line = strings.ToLower(strings.TrimSpace(line)); {
		case item == nil && (lex.StartsWith(line, "#", "**") || strings.HasSuffix(line, ":")):
			isUnderHeading = lex.ContainsAny(line, "acceptance", "done when", "definition of done", "criteria")
		case item == nil || len(criteria) == maxCriteria:
		case strings.HasPrefix(item[1], "[ ]") || isUnderHeading && item[1] == "":
			text := strings.TrimSpace(item[2])
			criteria = append(criteria, strings.ToValidUTF8(text[:min(len(text), maxCriterion)], ""))
		}
	}
	return criteria
}

// Context returns the content of context.json. Of an earlier one, it keeps all but the documents of this item.
func (i *Issue) Context(earlier []byte) ([]byte, error) {
	fields := map[string]json.RawMessage{}
	var documents []json.RawMessage
	if text, _ := source.Decode(earlier); text != "" {
		err := json.Unmarshal([]byte(text), &fields)
		if err == nil && fields["evidence"] != nil {
			err = json.Unmarshal(fields["evidence"], &documents)
		}
		if err != nil || fields == nil {
			return nil, errors.New("a " + ContextName + " of another form is in the way")
		}
	}
	documents = slices.DeleteFunc(documents, func(raw json.RawMessage) bool {
		var old Document
		_ = json.Unmarshal(raw, &old)
		return old.Ref == i.ref() || strings.HasPrefix(old.Ref, i.ref()+"-comment-")
	})
	// Strings, and what was just decoded, always encode.
	for _, document := range i.Evidence {
		raw, _ := json.Marshal(document)
		documents = append(documents, raw)
	}
	fields["evidence"], _ = json.Marshal(documents)
	content, err := json.MarshalIndent(fields, "", "  ")
	return append(content, '\n'), err
}

// Save writes context.json into the item's own folder under .grid, and returns its path.
func (i *Issue) Save(root string) (string, error) {
	folder, err := grid.Open(root, i.ref(), true)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	earlier, _ := folder.Read(ContextName, MaxSize)
	content, err := i.Context(earlier)
	if err != nil {
		return "", err
	}
	return filepath.Join(root, grid.Name, i.ref(), ContextName), folder.Write(ContextName, content)
}
