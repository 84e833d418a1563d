name: koanf
imports: [github.com/knadh/koanf]
rows:
  - call: ["*.Get", "*.String", "*.Strings", "*.StringMap", "*.Int", "*.Int64", "*.Ints", "*.Bool", "*.Float64", "*.Duration", "*.Exists",
      "*.MustString", "*.MustInt", "*.MustInt64", "*.MustDuration"]
    names: {kind: config}
  - {call: ["*.Unmarshal", "*.UnmarshalWithConf"], setting: {binds: {kind: config, position: 1, prefix: {}, tag: koanf}}}
