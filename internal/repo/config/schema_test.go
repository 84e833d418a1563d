package config

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

const schemaFile = "../../../shadowscan.schema.json"

type schemaNode struct {
	Ref                     string `json:"$ref"`
	Properties, Definitions map[string]*schemaNode
	Items                   *schemaNode
	Enum, Required          []string
	AdditionalProperties    *bool
}

func TestSchemaMatchesTheSettings(t *testing.T) {
	data, err := os.ReadFile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	var root schemaNode
	if err := json.Unmarshal(data, &root); err != nil {
		t.Fatal(err)
	}
	compareSchema(t, &root, &root, reflect.TypeFor[Settings](), "settings", "")
}

func compareSchema(t *testing.T, root, node *schemaNode, want reflect.Type, path, is string) {
	if node == nil {
		t.Fatalf("the schema lacks %s", path)
	}
	if name, ok := strings.CutPrefix(node.Ref, "#/definitions/"); ok {
		node = root.Definitions[name]
	}
	switch {
	case want.Kind() == reflect.Slice:
		compareSchema(t, root, node.Items, want.Elem(), path+"[]", is)
	case want.Kind() == reflect.Map:
		for name, value := range node.Properties {
			compareSchema(t, root, value, want.Elem(), path+"."+name, is)
		}
	case want.Kind() == reflect.Struct && is == "":
		for field := range want.Fields() {
			name := field.Tag.Get("yaml")
			compareSchema(t, root, node.Properties[name], field.Type, path+"."+name, field.Tag.Get("is"))
			if slices.Contains(node.Required, name) != (field.Tag.Get("required") != "") {
				t.Errorf("%s.%s is required on one side only", path, name)
			}
		}
		if len(node.Properties) != want.NumField() || node.AdditionalProperties == nil || *node.AdditionalProperties {
			t.Errorf("%s allows more keys than the settings have: %q", path, slices.Sorted(maps.Keys(node.Properties)))
		}
	case !slices.Equal(node.Enum, choices[is]):
		t.Errorf("%s allows %q, want %q", path, node.Enum, choices[is])
	}
}

func TestSchemaJudgesFilesAsParseDoes(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{fullSettings, "", "services:", "rules: {raw_sql: low}", "services: [a.com/b]", "helpers: [{call: f, kind: env, argument: 0}]"} {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		_, parseError := Parse([]byte(text), testRules)
		if schemaError := schema.Validate(value); (schemaError == nil) != (parseError == nil) {
			t.Errorf("%q: the schema says %v, Parse says %v", text, schemaError, parseError)
		}
	}
}
