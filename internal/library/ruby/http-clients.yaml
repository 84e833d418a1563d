name: Faraday, HTTParty, RestClient and http.rb
imports: [Faraday, HTTParty, RestClient, HTTP, Excon, Typhoeus]
rows:
  - {call: ["*.get", "*.post", "*.put", "*.patch", "*.delete", "*.head"], names: {kind: request, method: callee}}
  - {call: [.], base: {keyword: [url]}}
  - {call: ["*.parsed_response"], returns: data}
