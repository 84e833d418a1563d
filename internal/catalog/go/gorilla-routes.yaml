name: gorilla/mux
imports: [github.com/gorilla/mux]
rows:
  - call: [NewRouter, Router]
    route:
      does: make
      router:
        syntax: braces
        whole: true
        types: [Route]
        views: [Router]
        callable: [ServeHTTP]
        methods:
          - {names: [Handle, HandleFunc], does: serve, path: {}, child: {position: 1}, keeps: true}
          - {names: [Handler, HandlerFunc], does: serve, child: {}, keeps: true}
          - {names: [Path], does: group, path: {}, leaf: true}
          - {names: [PathPrefix], does: group, path: {}, leaf: true, subtree: true}
          - {names: [Methods], does: group, method_from: {rest: true}}
          - {names: [Name], does: name, name: {}}
