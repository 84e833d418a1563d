name: testing
imports: [testing]
rows:
  - {call: [t.Setenv, b.Setenv, tb.Setenv], guess: true, names: {kind: env, access: write}}
