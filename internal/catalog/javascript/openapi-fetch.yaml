name: openapi-fetch
imports: [openapi-fetch]
rows:
  - {call: [GET, POST, PUT, PATCH, DELETE, HEAD, "*.GET", "*.POST", "*.PUT", "*.PATCH", "*.DELETE"], names: {kind: request, method: callee}}
  - {call: [.], base: {entry: [baseUrl]}}
