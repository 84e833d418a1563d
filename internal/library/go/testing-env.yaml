name: testing
imports: [testing]
rows:
  - {call: [T.Setenv, B.Setenv], names: {kind: env, access: write}}
