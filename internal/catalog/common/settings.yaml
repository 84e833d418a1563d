name: Settings files
covers: [env, config]
rows:
  - {index: ["*"], on: config, names: {kind: config}}
  - {call: [get, fetch, getint, getboolean, getfloat], on: config, names: {kind: config, fallback: {position: 1, keyword: [fallback]}}}
  - {call: [dig], on: config, names: {kind: config}, setting: {path: true}}
