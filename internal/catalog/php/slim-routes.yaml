name: Slim
imports: [Slim]
packages: [slim/slim]
rows:
  - call: [App, Factory.AppFactory.create, Factory.AppFactory.createFromContainer]
    route:
      does: make
      router:
        syntax: brackets
        types: [Routing.RouteCollectorProxy, Interfaces.RouteCollectorProxyInterface]
        guess: [app, group]
        needs_handler: true
        binds_self: true
        callable: [__invoke, handle]
        methods:
          - {names: [get, post, put, patch, delete, options, any], does: serve, path: {}, method: callee}
          - {names: [map], does: serve, path: {position: 1}, method_from: {}}
          - {names: [redirect], does: serve, path: {}, method: GET}
          - {names: [group], does: group, path: {}, blocks: true}
          - {names: [setBasePath], does: rebase, path: {}}
          - {names: [setName], does: name, name: {}}
