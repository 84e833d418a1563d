name: Laravel
imports: [Illuminate\Support\Facades]
ambient: true
rows:
  - {call: ["Http.*.get", "Http.*.post", "Http.*.put", "Http.*.patch", "Http.*.delete"], names: {kind: request, method: callee}}
  - {call: ["Http.*.baseUrl"], base: {}}
  - {call: ["Http.*.json"], returns: data}
