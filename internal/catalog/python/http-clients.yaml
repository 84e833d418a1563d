name: requests, HTTPX, aiohttp, urllib3 and PycURL
imports: [requests, httpx, aiohttp, urllib3, pycurl, advocate]
rows:
  - call: &verbs [get, post, put, patch, delete, head, options, "*Session.get", "*Session.post", "*Session.put", "*Session.patch",
      "*Session.delete", "*Session.head", session.get, session.post, session.put, session.patch, session.delete, "*Client.get",
      "*Client.post", "*Client.put", "*Client.patch", "*Client.delete", "*Client.head"]
    names: {kind: request, method: callee, keyword: [url]}
  - {call: *verbs, names: {kind: key, access: write, position: -1, keyword: [json]}}
  - call: [request, stream, Request, "*Session.request", session.request, "*Client.request", "*Client.stream", PoolManager.request]
    names: {kind: request, position: 1, keyword: [url], method_from: {keyword: [method]}}
  - {call: [Curl.setopt], names: {kind: request, position: 1, after: .URL}}
  - {call: [Client, AsyncClient, ClientSession], base: {position: -1, keyword: [base_url]}}
  - {call: [json], guess: true, returns: data}
  - {call: ["*.ws_connect"], names: {kind: request, method: GET}}
