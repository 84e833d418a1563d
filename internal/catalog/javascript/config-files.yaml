name: js-yaml, yaml, toml
imports: [js-yaml, yaml, toml, "@iarna/toml", smol-toml]
rows:
  - {call: [load, safeLoad, parse], returns: config}
  - {member: ["*"], on: config, setting: {member: config}}
