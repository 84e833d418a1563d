name: python-dotenv
imports: [dotenv]
rows:
  - {index: [dotenv_values], names: {kind: env}, setting: {strict: true}}
  - {call: [dotenv_values.get], names: {kind: env, fallback: {position: 1}}}
