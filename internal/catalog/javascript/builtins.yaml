name: JavaScript built-ins and fetch
ambient: true
imports: [node-fetch, cross-fetch, undici, isomorphic-unfetch, ofetch]
rows:
  - {call: [String, Object.freeze, Array.from, Promise.resolve, Promise.all, encodeURI, String.raw], returns: same}
  - {call: [Number, parseInt, parseFloat, Boolean, "Math.*", Number.parseInt, Number.parseFloat, Date.now], returns: number}
  - {call: [Object.keys], returns: keys}
  - {call: [Object.entries], returns: pairs}
  - {call: [URL], returns: url}
  - {call: [JSON.parse], returns: data}
  - {call: [json], guess: true, returns: data}
  - {member: ["*"], on: data, names: {kind: key}}
  - {call: [JSON.stringify, Response.json], names: {kind: key, access: write}}
  - call: [., fetch, window.fetch, globalThis.fetch, Request, $fetch, useFetch, ofetch]
    names: {kind: request, method: GET, method_from: {position: 1, entry: [method]}}
  - {call: [EventSource, WebSocket], names: {kind: request, method: GET}}
  - {call: [navigator.sendBeacon], names: {kind: request, method: POST}}
  - {call: [XMLHttpRequest.open], names: {kind: request, position: 1, method_from: {}}}
  - call: [window.open, location.assign, location.replace, window.location.assign, window.location.replace, navigateTo]
    names: {kind: request, method: GET, link: true}
