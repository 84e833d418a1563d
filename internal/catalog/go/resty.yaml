name: Resty
imports: [github.com/go-resty/resty, resty.dev]
rows:
  - {call: ["*.Get", "*.Post", "*.Put", "*.Patch", "*.Delete"], names: {kind: request, method: callee, shape: path}}
  - {call: ["*.SetBaseURL", "*.SetHostURL"], base: {}}
