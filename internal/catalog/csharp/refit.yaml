name: Refit
imports: [Refit]
rows:
  - {call: [Get, Post, Put, Patch, Delete, Head], names: {kind: request, method: callee, shape: path}}
