name: Django Ninja
imports: [ninja]
rows:
  - call: [NinjaAPI, Router]
    route:
      does: make
      part: true
      router:
        syntax: braces
        views: [urls]
        methods:
          - {names: [get, post, put, patch, delete], does: serve, annotation: true, path: {keyword: [path]},
              method: callee}
          - {names: [api_operation], does: serve, path: {position: 1, keyword: [path]},
              method_from: {keyword: [methods]}}
          - {names: [add_router], does: mount, path: {keyword: [prefix]}, child: {position: 1, keyword: [router]}}
