package mcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/shadowscan/shadowscan/internal/text/near"
	"github.com/shadowscan/shadowscan/report"
)

// arguments holds what a call of any tool may give.
type arguments struct {
	Paths   []string    `json:"paths"`
	MinRisk report.Risk `json:"min_risk"`
	Target  string      `json:"target"`
	Query   string      `json:"query"`
	Rev     string      `json:"rev"`
	Kind    string      `json:"kind"`
	Pattern string      `json:"pattern"`
	Task    string      `json:"task"`
	File    string      `json:"file"`
	Limit   int         `json:"limit"`
	Budget  int         `json:"budget"`
	Format  string      `json:"format"`
}

func (in arguments) isJSON() bool { return in.Format == "json" }

// schema is the part of JSON Schema that every host takes. It has one type: some hosts refuse a union, which a schema
// that is derived from a Go type has for each list.
type schema struct {
	Type        string            `json:"type"`
	Description string            `json:"description,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
}

var schemas = map[string]schema{
	"paths":    {Type: "array", Items: &schema{Type: "string"}, Description: "folders and files; all by default"},
	"min_risk": {Type: "string", Enum: []string{"high", "medium", "low"}, Description: "medium by default"},
	"target":   {Type: "string", Description: "an id (column:users.email, env:PORT), a bare name, a file or a symbol"},
	"query":    {Type: "string", Description: "words, or FILE:LINE"},
	"rev":      {Type: "string", Description: "a branch, tag or commit; HEAD by default"},
	"kind":     {Type: "string", Description: "such as route, table, column, env, template, message or queue"},
	"pattern":  {Type: "string", Description: "a part of the name, or with * the whole"},
	"task":     {Type: "string", Description: "what is to be done, in a sentence or two"},
	"file":     {Type: "string", Description: "its path below the root"},
	"limit":    {Type: "integer", Description: "the most rows in each list"},
	"budget":   {Type: "integer", Description: "the most tokens; 4000 by default, 12000 at most"},
	"format":   {Type: "string", Enum: []string{"text", "json"}, Description: "json is several times longer"},
}

func (t tool) schema() schema {
	s := schema{Type: "object", Properties: map[string]schema{}}
	for word := range strings.FieldsSeq(t.arguments + " format") {
		name, isRequired := strings.CutSuffix(word, "!")
		if s.Properties[name] = schemas[name]; isRequired {
			s.Required = append(s.Required, name)
		}
	}
	return s
}

func (t tool) describe() *sdk.Tool {
	return &sdk.Tool{
		Name: t.name, Description: t.description, InputSchema: t.schema(),
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(false)},
	}
}

// read checks the arguments of a call. One that is null counts as left out.
func (t tool) read(data json.RawMessage) (in arguments, err error) {
	var given map[string]json.RawMessage
	if len(data) > 0 {
		err = cmp.Or(json.Unmarshal(data, &given), json.Unmarshal(data, &in))
	}
	s := t.schema()
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && s.Properties[wrong.Field].Type != "" {
		return in, fmt.Errorf("%s must be of type %s", wrong.Field, s.Properties[wrong.Field].Type)
	} else if err != nil {
		return in, errors.New("the arguments must be a JSON object with the fields of the tool's schema")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		err = cmp.Or(err, near.Check("argument", name, slices.Sorted(maps.Keys(s.Properties))))
	}
	for _, name := range s.Required {
		if value := string(given[name]); err == nil && (value == "" || value == "null") {
			err = fmt.Errorf("%s needs the argument %s", t.name, name)
		}
	}
	for _, choice := range [][2]string{{"min_risk", string(in.MinRisk)}, {"format", in.Format}} {
		if name, value := choice[0], choice[1]; value != "" {
			err = cmp.Or(err, near.Check(name, value, schemas[name].Enum))
		}
	}
	if in.Limit < 0 || in.Budget < 0 {
		err = cmp.Or(err, errors.New("a limit or budget must be 1 or more"))
	}
	return in, err
}
