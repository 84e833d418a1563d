name: chi
imports: [github.com/go-chi/chi]
rows:
  - call: [NewRouter, NewMux]
    route:
      does: make
      router:
        syntax: braces
        types: [Router, Mux]
        views: [Mux, Router]
        callable: [ServeHTTP]
        methods:
          - {names: [Get, Post, Put, Patch, Delete, Head, Options, Connect, Trace], does: serve, path: {},
              method: callee}
          - {names: [Handle, HandleFunc], does: serve, path: {}, child: {position: 1}, keeps: true}
          - {names: [Method, MethodFunc], does: serve, path: {position: 1}, method_from: {}}
          - {names: [Route], does: group, path: {}, blocks: true}
          - {names: [Group], does: group, blocks: true}
          - {names: [Mount], does: mount, path: {}, child: {position: 1}}
