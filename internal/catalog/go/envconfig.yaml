name: envconfig
imports: [github.com/kelseyhightower/envconfig]
rows:
  - {call: [Process, MustProcess], setting: {binds: {kind: env, position: 1, prefix: {}, tag: envconfig}}}
