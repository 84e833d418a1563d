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
        exits: [test_client, test_request_context]
        scope_end: .
        methods:
          - names: [get, post, put, patch, delete]
            does: serve
            annotation: true
            path: {keyword: [rule]}
            method: callee
            method_from: &methods {position: -1, keyword: [methods]}
            name: &endpoint {position: -1, keyword: [endpoint]}
          - names: [route, websocket]
            does: serve
            path: {keyword: [rule]}
            method: GET
            method_from: *methods
            class: {position: -1}
            name: *endpoint
          - names: [add_url_rule]
            does: serve
            path: {keyword: [rule]}
            method: GET
            method_from: *methods
            class: {position: 2, keyword: [view_func]}
            name: {position: 1, keyword: [endpoint]}
          - names: [register_blueprint]
            does: mount
            path: &prefix {position: -1, keyword: [url_prefix]}
            scope: {position: -1, keyword: [name]}
            child: {}
            replaces: true
            brings: "{}.{}"
  - {call: ["*.Blueprint", APIBlueprint], route: {does: make, path: *prefix, scope: {keyword: [name]}}}
