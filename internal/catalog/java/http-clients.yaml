name: Spring's clients, OkHttp, Retrofit, Ktor and Apache HttpClient
imports: [org.springframework.web, org.springframework.boot.test.web, org.springframework.test.web, okhttp3, retrofit2, io.ktor.client,
  org.apache.http, org.apache.hc, javax.servlet, jakarta.servlet]
rows:
  - call: ["*.*RestTemplate.getFor*", "*.*RestTemplate.postFor*", "*.*RestTemplate.patchFor*", "*.*RestTemplate.put", "*.*RestTemplate.delete",
      "*.HttpGet", "*.HttpPost", "*.HttpPut", "*.HttpPatch", "*.HttpDelete", http.GET, http.POST, http.PUT, http.PATCH, http.DELETE,
      "*.HttpClient.get", "*.HttpClient.post", "*.HttpClient.put", "*.HttpClient.patch", "*.HttpClient.delete",
      "*.MockMvcRequestBuilders.get", "*.MockMvcRequestBuilders.post", "*.MockMvcRequestBuilders.put", "*.MockMvcRequestBuilders.delete"]
    names: {kind: request, method: callee}
  - {call: ["*.*RestTemplate.exchange"], names: {kind: request, method_from: {position: 1}}}
  - {call: ["*.Web*Client.*.uri", "*.RestClient.*.uri", "*.Request.Builder.*.url"], names: {kind: request, method: chain}}
  - {call: ["*.WebClient.create", "*.RestClient.create", "*.baseUrl"], base: {}}
  - {call: ["*.Retrofit.*.baseUrl"], names: {kind: request, shape: url}}
  - {call: ["*.RequestParam", "*.PathVariable", "*.RequestBody", "*.RequestHeader"], returns: request}
  - {call: ["*request.getParameter", req.getParameter], guess: true, returns: request, names: {kind: key}}
  - {call: ["*.*ServletRequest.getParameter"], returns: request, names: {kind: key}}
  - {call: [sendRedirect, respondRedirect], guess: true, names: {kind: request, method: GET, link: true}}
  - {value: [call.parameters, request.queryParameters], guess: true, returns: request}
  - {call: ["*.HttpClient.request", "*.HttpClient.submitForm"], names: {kind: request}}
  - {call: ["*.UriComponentsBuilder.fromHttpUrl", "*.UriComponentsBuilder.fromUriString"], returns: same}
  - {call: [queryParam, build, toUri, toUriString], on: text, returns: same, from: {receiver: true}}
  - {call: ["*.GetExchange", "*.PostExchange", "*.PutExchange", "*.PatchExchange", "*.DeleteExchange"], names: {kind: request, method: callee, keyword: [value, url]}}
  - {call: ["*.*RestTemplate.getForObject", "*.*RestTemplate.postForObject"], returns: data}
