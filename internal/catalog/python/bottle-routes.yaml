name: Bottle
imports: [bottle]
rows:
  - call: [Bottle, default_app]
    route:
      does: make
      router:
        syntax: angles
        methods:
          - &verb {names: [get, post, put, patch, delete], does: serve, annotation: true, path: {keyword: [path]},
              method: callee}
          - &route {names: [route], does: serve, path: {keyword: [path]}, method: GET,
              method_from: {position: 1, keyword: [method]}}
          - {names: [mount], does: mount, path: {}, child: {position: 1}}
  - {call: [get, post, put, patch, delete], route: *verb}
  - {call: [route], route: *route}
