name: Sanic
imports: [sanic]
rows:
  - call: [Sanic, Sanic.get_app]
    route:
      does: make
      router:
        syntax: angles
        methods:
          - {names: [get, post, put, patch, delete, head, options], does: serve, annotation: true,
              path: {keyword: [uri]}, method: callee}
          - {names: [route, websocket], does: serve, path: {keyword: [uri]}, method: GET,
              method_from: {position: 1, keyword: [methods]}}
          - names: [add_route]
            does: serve
            path: {position: 1, keyword: [uri]}
            method: GET
            method_from: {position: 2, keyword: [methods]}
            class: {}
          - {names: [blueprint], does: mount, path: {position: -1, keyword: [url_prefix]}, child: {}, replaces: true}
  - {call: [Blueprint], route: {does: make, path: {position: 1, keyword: [url_prefix]}}}
