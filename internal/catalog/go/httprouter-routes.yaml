name: httprouter
imports: [github.com/julienschmidt/httprouter]
rows:
  - call: [New, Router]
    route:
      does: make
      router:
        syntax: segments
        views: [Router]
        callable: [ServeHTTP]
        methods:
          - {names: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS], does: serve, path: {}, method: callee}
          - {names: [Handle, Handler, HandlerFunc], does: serve, path: {position: 1}, method_from: {}}
          - {names: [ServeFiles], does: mount, path: {}}
