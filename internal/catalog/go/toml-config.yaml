name: toml
imports: [github.com/BurntSushi/toml, github.com/pelletier/go-toml]
rows:
  - call: [Unmarshal, Decode, DecodeFile]
    fills: {position: 1}
    returns: config
    setting: {binds: {kind: config, position: 1, tag: toml, declared: true}}
