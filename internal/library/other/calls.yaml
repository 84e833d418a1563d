name: Usual names in any other language
ambient: true
rows:
  - {call: ["*.get", "*.post", "*.put", "*.patch", "*.delete", "*.get!", "*.post!", "*.GET", "*.POST"], names: {kind: request, method: callee, shape: url}}
  - call: ["*.*equest*", "*.*etch*", "*.*ownload*", "*.curl*", "*.URL", "*.Uri.parse", "*.uri", "*.url", "*.fromURL", "*.Http"]
    names: {kind: request, rest: true, keyword: [string, url], shape: url}
  - {call: ["*.*rite*", "*.save*"], names: {kind: file, access: write, shape: system}}
  - {call: ["*.fopen", "*.open"], names: {kind: file, mode: {position: 1}}}
  - {call: ["*"], names: {kind: file, rest: true, shape: system}}
