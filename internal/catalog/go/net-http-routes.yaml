name: net/http
imports: [net/http]
rows:
  - call: [NewServeMux, ServeMux]
    route:
      does: make
      router:
        syntax: braces
        whole: true
        types: [DefaultServeMux]
        callable: [ServeHTTP]
        methods:
          - &handle {names: [Handle, HandleFunc], does: serve, path: {}, child: {position: 1}, keeps: true,
              subtree: true}
  - {call: [Handle, HandleFunc], route: *handle}
  - {call: [StripPrefix], route: {does: make, path: {}, child: {position: 1}, middleware: true}}
