name: Flask
imports: [flask, quart, apiflask, flask_smorest, flask_openapi3]
packages: [flask, quart]
rows:
  - call: ["*.Flask", Quart, APIFlask, OpenAPI]
    route:
      does: make
      router:
        syntax: angles
        types: [current_app, Api]
        guess: [app, bp, blueprint, application]
        methods:
          - names: [get, post, put, patch, delete]
            does: serve
            annotation: true
            path: {keyword: [rule]}
            method: callee
            method_from: &methods {position: -1, keyword: [methods]}
          - {names: [route, websocket], does: serve, path: {keyword: [rule]}, method: GET, method_from: *methods, class: {position: -1}}
          - names: [add_url_rule]
            does: serve
            path: {keyword: [rule]}
            method: GET
            method_from: *methods
            class: {position: 2, keyword: [view_func]}
          - {names: [register_blueprint], does: mount, path: {position: -1, keyword: [url_prefix]}, child: {}, replaces: true}
  - {call: ["*.Blueprint", APIBlueprint], route: {does: make, path: {position: -1, keyword: [url_prefix]}}}
