name: reqwest, ureq and serde_json
imports: [reqwest, ureq, reqwest_middleware, serde_json, url]
rows:
  - call: [get, post, put, delete, blocking.get, "*.Client*.*.get", "*.Client*.*.post", "*.Client*.*.put", "*.Client*.*.patch", "*.Client*.*.delete"]
    names: {kind: request, method: callee, shape: path}
  - {call: ["*.Client*.*.request"], names: {kind: request, position: 1, method_from: {}}}
  - {call: [Url.parse], returns: same}
  - {call: [join], on: text, returns: path}
  - {call: [from_str, from_slice, from_reader, "*.send.json", get.json], returns: data}
  - {call: [Value.get], returns: data, names: {kind: key}}
  - {index: [Value], returns: data, names: {kind: key}}
  - {call: [json], names: {kind: key, access: write}}
