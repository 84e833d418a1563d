name: Express
imports: [express, express-promise-router, polka, restify]
packages: [express]
rows:
  - call: [., default, createServer]
    route:
      does: make
      router:
        syntax: colons
        any_case: true
        types: [Express, Application, IRouter]
        guess: [app, router, server, routes, route, apirouter, expressapp]
        exports: [default, module.exports]
        needs_handler: true
        views: [router]
        exits: [listen]
        methods:
          - {names: [get, post, put, patch, delete, del, head, options, all], does: serve, path: {}, method: callee}
          - {names: [ws], does: serve, path: {}, method: GET}
          - {names: [route], does: group, path: {}, leaf: true}
          - {names: [use], does: mount, path: {}, optional: true, child: {rest: true}, middleware: true}
  - {call: [Router], route: {does: make, part: true}}
