name: Flask-RESTful and Flask-RESTX
imports: [flask_restful, flask_restx, flask_restplus]
rows:
  - call: [Api]
    route:
      does: make
      path: {position: -1, keyword: [prefix]}
      parent: {keyword: [app]}
      router:
        syntax: angles
        methods:
          - names: [add_resource]
            does: serve
            path: {position: 1, rest: true}
            class: {}
            method_from: &methods {position: -1, keyword: [methods]}
            name: &endpoint {position: -1, keyword: [endpoint]}
          - names: [route, resource]
            does: serve
            annotation: true
            path: {rest: true}
            class: {position: -1}
            method_from: *methods
            name: *endpoint
          - {names: [namespace], does: group, path: {keyword: [path]}}
          - {names: [add_namespace], does: mount, path: {position: 1, keyword: [path]}, child: {}, replaces: true}
          - {names: [init_app], does: mount, parent: {keyword: [app]}}
  - {call: [Namespace], route: {does: make, path: {keyword: [path]}}}
