name: aiohttp
imports: [aiohttp.web]
rows:
  - call: [Application, RouteTableDef]
    route:
      does: make
      router:
        syntax: braces
        views: [router]
        methods:
          - {names: [get, post, put, patch, delete, head, view], does: serve, annotation: true, path: {},
              method: callee}
          - &serve {names: [add_get, add_post, add_put, add_patch, add_delete, add_head, add_view], does: serve,
              path: {}, method: callee}
          - &route {names: [add_route, route], does: serve, path: {position: 1}, method_from: {}}
          - {names: [add_routes], does: mount, child: {}, middleware: true}
          - {names: [add_subapp, add_static], does: mount, path: {}, child: {position: 1}}
  - {call: [get, post, put, patch, delete, head, view], route: *serve}
  - {call: [route], route: *route}
