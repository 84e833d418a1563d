name: Go standard library
imports: [path]
rows:
  - {call: [Join], returns: path}
