name: python-decouple, Starlette's Config
imports: [decouple, starlette.config]
rows:
  - {call: [config, Config, AutoConfig], names: {kind: env, fallback: {position: 1, keyword: [default]}}}
