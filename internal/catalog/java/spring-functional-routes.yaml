name: Spring
imports: [org.springframework.web]
rows:
  - call: ["*.RouterFunctions.route"]
    route:
      does: make
      router:
        syntax: braces
        types: ["*.RouterFunctions.Builder", "*.ViewControllerRegistry", "*.ResourceHandlerRegistry",
          "*.StompEndpointRegistry"]
        methods:
          - &verb {names: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS], does: serve, path: {}, optional: true,
              method: callee}
          - {names: [path], does: mount, path: {}, child: {position: 1}, blocks: true}
          - &nest {names: [nest], does: mount, path: {}, optional: true, child: {position: 1}, blocks: true}
          - {names: [addViewController, addRedirectViewController], does: serve, path: {}, method: GET}
          - {names: [addResourceHandler, addEndpoint], does: mount, path: {rest: true}}
  - {call: ["*.RequestPredicates.GET", "*.RequestPredicates.POST", "*.RequestPredicates.PUT",
      "*.RequestPredicates.PATCH",
      "*.RequestPredicates.DELETE"], route: {does: serve, path: {}, method: callee, part: true}}
  - {call: ["*.RouterFunctions.nest"], route: *nest}
  - {call: ["*.RequestPredicates.path"], returns: same}
