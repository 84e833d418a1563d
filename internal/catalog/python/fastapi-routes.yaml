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
        views: [router, routes]
        scope_end: ":"
        methods:
          - names: [get, post, put, patch, delete, head, options, trace]
            does: serve
            annotation: true
            path: &path {keyword: [path]}
            method: callee
            name: &name {position: -1, keyword: [name]}
          - &route
            names: [api_route, add_api_route, route, add_route, websocket, add_api_websocket_route,
              add_websocket_route, websocket_route]
            does: serve
            path: *path
            method: GET
            method_from: {position: -1, keyword: [methods]}
            class: {position: 1, keyword: [endpoint]}
            name: *name
          - names: [include_router]
            does: mount
            path: &prefix {position: -1, keyword: [prefix]}
            child: {keyword: [router]}
            brings: "{}"
          - &mount
            names: [mount]
            does: mount
            path: *path
            child: {position: 1, keyword: [app, routes]}
            name: &mountName {position: 2, keyword: [name]}
            scope: *mountName
  - {call: ["*.APIRouter", routing.Router], route: {does: make, path: *prefix, child: *routes, part: true}}
  - {call: [routing.Route, routing.WebSocketRoute, routing.APIRoute], route: *route}
  - {call: [routing.Mount], route: *mount}
