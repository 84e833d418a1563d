name: axios, got, ky, SuperAgent and Angular's HttpClient
imports: [axios, got, ky, superagent, supertest, "@angular/common/http", "@nestjs/axios", redaxios, https, http]
rows:
  - call: [get, post, put, patch, delete, head, del, "create.get", "create.post", "create.put", "create.patch", "create.delete", "create.head",
      "extend.get", "extend.post", "extend.put", "extend.patch", "extend.delete", "*Instance.get", "*Instance.post", "*Instance.put",
      "*Instance.patch", "*Instance.delete", HttpClient.get, HttpClient.post, HttpClient.put, HttpClient.patch, HttpClient.delete,
      HttpClient.head, HttpService.get, HttpService.post, HttpService.put, HttpService.patch, HttpService.delete, "agent.get", "agent.post"]
    names: {kind: request, method: callee}
  - {call: ["*.post", "*.put", "*.patch"], names: {kind: key, access: write, position: 1}}
  - call: [., request, create, create.request, "*Instance", "*Instance.request"]
    names: {kind: request, method: GET, entry: [url], method_from: {entry: [method]}}
  - call: [create, extend, create.request, "*Instance", "*Instance.request"]
    names: {kind: request, method: GET, method_from: {position: 1, entry: [method]}}
  - {call: [HttpClient.request], names: {kind: request, position: 1, method_from: {}}}
  - {call: [., request], names: {kind: request, method: GET, shape: path, method_from: {position: 1, entry: [method]}}}
  - {call: [create, extend], base: {entry: [baseURL, prefixUrl]}}
  - {value: ["*.data"], returns: data}
  - {call: [request, get], names: {kind: request, host: true, entry: [hostname, host], method: GET, method_from: {entry: [method]}}}
