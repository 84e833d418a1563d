name: python-decouple, Starlette's Config
imports: [decouple, starlette.config]
rows:
  - {call: [config], names: {kind: env, fallback: {position: 1, keyword: [default]}}, setting: {strict: true}}
  - {call: [Config, AutoConfig], names: {kind: env, fallback: {position: -1, keyword: [default]}}, setting: {made: true, strict: true}}
