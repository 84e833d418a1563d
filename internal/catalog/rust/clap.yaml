name: clap
imports: [clap]
covers: [env]
rows:
  - {call: ["*.env"], names: {kind: env, optional: true}}
