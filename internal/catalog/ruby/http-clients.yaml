name: Faraday, HTTParty, RestClient and http.rb
imports: [Faraday, HTTParty, RestClient, HTTP, Excon, Typhoeus]
rows:
  - {call: ["*.get", "*.post", "*.put", "*.patch", "*.delete", "*.head"], names: {kind: request, method: callee}}
  - {call: [.], base: {keyword: [url]}}
  - {call: ["*.parsed_response"], returns: data}
  - {call: [Request.execute], names: {kind: request, position: -1, keyword: [url], method_from: {position: -1, keyword: [method]}}}
  - {call: [Resource], base: {}}
  - {call: ["*.get.parse", "*.post.parse"], returns: data}
  - {call: [class.get, class.post, class.put, class.patch, class.delete], guess: true, names: {kind: request, method: callee, shape: path}}
  - {call: [send, public_send], names: {kind: request, position: 1, method_from: {}}}
