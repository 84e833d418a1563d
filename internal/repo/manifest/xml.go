package manifest

import (
	"cmp"
	"encoding/xml"
	"io"
	"path"
	"strings"
)

// element is an XML element. Its attributes and the text of its children are its fields.
type element struct {
	name, parent string
	fields       map[string]string
	// lines holds the line of each child, and under "" the element's own.
	lines map[string]int
	text  []byte
}

// elements returns a document's elements in the order in which they close, as far as it is well-formed.
func elements(t text) []element {
	decoder := xml.NewDecoder(strings.NewReader(t.content))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	open := []element{{fields: map[string]string{}, lines: map[string]int{}}}
	var closed []element
	for {
		offset := int(decoder.InputOffset())
		token, err := decoder.Token()
		if err != nil {
			return closed
		}
		top := &open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := element{
				name: token.Name.Local, parent: top.name,
				fields: map[string]string{}, lines: map[string]int{"": t.line(offset)},
			}
			for _, attribute := range token.Attr {
				e.fields[attribute.Name.Local] = attribute.Value
			}
			open = append(open, e)
		case xml.CharData:
			top.text = append(top.text, token...)
		case xml.EndElement:
			closed, open = append(closed, *top), open[:len(open)-1]
			parent := open[len(open)-1]
			parent.fields[top.name], parent.lines[top.name] = strings.TrimSpace(string(top.text)), top.lines[""]
		}
	}
}

// expander returns a function that replaces a reference, "${name}" or "$(name)", by the property of that name.
func expander(all []element, holder string) func(string) string {
	properties := map[string]string{}
	for _, e := range all {
		if e.parent == holder {
			properties[e.name] = strings.TrimSpace(string(e.text))
		}
	}
	return func(value string) string {
		if strings.HasPrefix(value, "$") {
			value = properties[strings.Trim(value, "${}()")]
		}
		if strings.Contains(value, "$") {
			return ""
		}
		return value
	}
}

func readPom(m *Manifest, t text) {
	all := elements(t)
	expand := expander(all, "properties")
	for _, e := range all {
		switch e.name {
		case "project":
			m.Name = e.fields["artifactId"]
		case "modules":
			m.Workspace = true
		case "java.version", "maven.compiler.release", "maven.compiler.source":
			if m.Runtime.Version == "" {
				version := expand(strings.TrimSpace(string(e.text)))
				m.Runtime = Dependency{Name: "java", Version: version, Line: e.lines[""]}
			}
		case "dependency", "parent", "plugin":
			d := coordinate(e.fields["groupId"] + ":" + e.fields["artifactId"])
			d.Version, d.Line = expand(e.fields["version"]), e.lines["artifactId"]
			d.Dev = e.fields["scope"] == "test" || e.name == "plugin"
			m.add(d)
		}
	}
}

func readMSBuild(m *Manifest, t text) {
	if !m.Shared {
		m.Name = strings.TrimSuffix(path.Base(m.Path), path.Ext(m.Path))
	}
	all := elements(t)
	expand := expander(all, "PropertyGroup")
	for _, e := range all {
		switch e.name {
		case "Project":
			name, version, _ := strings.Cut(e.fields["Sdk"], "/")
			m.add(Dependency{Name: name, Version: version, Line: e.lines[""]})
		case "TargetFramework", "TargetFrameworks":
			if m.Runtime.Version == "" {
				version := expand(strings.TrimSpace(string(e.text)))
				m.Runtime = Dependency{Name: "dotnet", Version: version, Line: e.lines[""]}
			}
		case "PackageReference", "PackageVersion", "FrameworkReference":
			version := expand(cmp.Or(e.fields["VersionOverride"], e.fields["Version"]))
			m.add(Dependency{Name: e.fields["Include"], Version: version, Line: e.lines[""]})
		}
	}
}
