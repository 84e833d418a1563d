name: os
imports: [os]
rows:
  - {index: [environ], names: {kind: env}, setting: {strict: true}}
  - call: [getenv, environ.get, environ.pop, environ.setdefault]
    names: {kind: env, keyword: [key], fallback: {position: 1, keyword: [default]}}
  - {call: [putenv], names: {kind: env, access: write}}
  - {call: [path.expandvars], names: {kind: env, expands: true}}
