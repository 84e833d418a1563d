name: caarlos0/env, cleanenv, go-envconfig, Kong, go-arg
imports: [github.com/caarlos0/env]
covers: [env]
rows:
  - {call: [ParseWithOptions], setting: {binds: {kind: env, prefix: {position: 1, entry: [Prefix]}, tag: env}}}
  - {call: [ParseAsWithOptions], setting: {binds: {kind: env, prefix: {entry: [Prefix]}, tag: env}}}
