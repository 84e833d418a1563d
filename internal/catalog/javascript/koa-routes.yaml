name: Koa
imports: ["@koa/router", koa-router, koa]
packages: [koa, "@koa/router", koa-router]
rows:
  - call: [., Router, default]
    route:
      does: make
      path: {entry: [prefix]}
      router:
        syntax: colons
        any_case: true
        guess: [router, app]
        exports: [default, module.exports]
        needs_handler: true
        views: [routes]
        exits: [listen]
        methods:
          - names: [get, post, put, patch, delete, del, head, options, all]
            does: serve
            path: {}
            name_first: true
            method: callee
          - {names: [register], does: serve, path: {}, method_from: {position: 1}}
          - {names: [redirect], does: serve, path: {}}
          - {names: [prefix], does: rebase, path: {}}
          - {names: [use], does: mount, path: {}, optional: true, child: {rest: true}, middleware: true}
