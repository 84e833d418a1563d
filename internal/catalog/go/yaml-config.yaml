name: yaml
imports: [gopkg.in/yaml.v2, gopkg.in/yaml.v3, go.yaml.in/yaml, github.com/goccy/go-yaml, sigs.k8s.io/yaml]
rows:
  - {call: [Unmarshal, UnmarshalStrict], fills: {position: 1}, returns: config, setting: {binds: {kind: config, position: 1, tag: yaml, declared: true}}}
  - {call: [NewDecoder.Decode], fills: {}, returns: config, setting: {binds: {kind: config, tag: yaml, declared: true}}}
