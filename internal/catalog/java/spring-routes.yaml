name: Spring
imports: [org.springframework.web.bind.annotation, org.springframework.web.service.annotation,
  org.springframework.stereotype,
  org.springframework.cloud.openfeign, org.springframework.cloud.netflix.feign]
rows:
  - call: [GetMapping, PostMapping, PutMapping, PatchMapping, DeleteMapping]
    route: {does: action, path: &path {keyword: [value, path], rest: true}, method: callee}
  - {call: [RequestMapping], route: {does: action, path: *path, method_from: {position: -1, keyword: [method]}}}
  - {call: [Controller, RestController], route: {does: action}}
  - {call: [addPathPrefix], guess: true, route: {does: configure}}
  - {call: [FeignClient], route: {does: client}}
  - {call: [HttpExchange], route: {does: client, path: &url {keyword: [value, url]},
      method_from: {position: -1, keyword: [method]}}}
  - call: [GetExchange, PostExchange, PutExchange, PatchExchange, DeleteExchange]
    route: {does: client, path: *url, method: callee}
