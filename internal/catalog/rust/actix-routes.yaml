name: Actix Web
imports: [actix_web, actix_files]
rows:
  - call: [App.new]
    route:
      does: make
      router:
        syntax: braces
        types: [App, Scope, Resource, "*.ServiceConfig"]
        methods:
          - {names: [route], does: serve, path: {}, optional: true, method_from: {rest: true}}
          - {names: [to, get, post, put, patch, delete, head], does: serve, method: callee}
          - {names: [guard], does: group, method_from: {}}
          - {names: [service, configure], does: mount, child: {}, blocks: true}
  - {call: ["*.scope", Scope.new], route: {does: make, path: {}, part: true}}
  - {call: ["*.resource", Resource.new], route: {does: make, path: {}, leaf: true, part: true}}
  - {call: ["*.redirect"], route: {does: serve, path: {}, part: true}}
  - {call: [Files.new], route: {does: mount, path: {}}}
  - call: [get, post, put, patch, delete, head, options, route]
    route: {does: serve, annotation: true, path: {}, method: callee, method_from: {position: -1, keyword: [method]},
      part: true}
