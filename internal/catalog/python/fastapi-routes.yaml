name: FastAPI and Starlette
imports: [fastapi, starlette]
packages: [fastapi, starlette]
rows:
  - call: ["*.FastAPI", "*.Starlette"]
    route:
      does: make
      child: &routes {position: -1, keyword: [routes]}
      router:
        syntax: braces
        guess: [app, router, application]
        methods:
          - {names: [get, post, put, patch, delete, head, options, trace], does: serve, annotation: true, path: &path {keyword: [path]}, method: callee}
          - &route
            names: [api_route, add_api_route, route, add_route, websocket, add_api_websocket_route, add_websocket_route, websocket_route]
            does: serve
            path: *path
            method: GET
            method_from: {position: -1, keyword: [methods]}
            class: {position: 1, keyword: [endpoint]}
          - {names: [include_router], does: mount, path: &prefix {position: -1, keyword: [prefix]}, child: {keyword: [router]}}
          - {names: [mount], does: mount, path: *path, child: {position: 1, keyword: [app]}}
  - {call: ["*.APIRouter", routing.Router], route: {does: make, path: *prefix, child: *routes, part: true}}
  - {call: [routing.Route, routing.WebSocketRoute, routing.APIRoute], route: *route}
  - {call: [routing.Mount], route: {does: mount, path: *path, child: {position: 1, keyword: [app, routes]}}}
