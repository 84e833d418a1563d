name: os
imports: [os, syscall]
rows:
  - {call: [Getenv, LookupEnv], names: {kind: env}}
  - {call: [Setenv], names: {kind: env, access: write}}
  - {call: [Environ], setting: {whole: true}}
  - {call: [ExpandEnv], names: {kind: env, expands: true}}
