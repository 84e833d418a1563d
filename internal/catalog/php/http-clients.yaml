name: Guzzle and Symfony's HttpClient
imports: [GuzzleHttp, Symfony\Contracts\HttpClient, Symfony\Component\HttpClient]
rows:
  - call: ["Client*.get", "Client*.post", "Client*.put", "Client*.patch", "Client*.delete", "Client*.getAsync", "Client*.postAsync"]
    names: {kind: request, method: callee}
  - {call: ["*.request", "*.requestAsync", Psr7.Request], names: {kind: request, position: 1, method_from: {}}}
  - {call: [Client, HttpClient.create], base: {entry: [base_uri]}}
  - {call: ["*.request.toArray"], returns: data}
