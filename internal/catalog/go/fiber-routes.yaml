name: Fiber
imports: [github.com/gofiber/fiber]
rows:
  - call: [New]
    route:
      does: make
      router:
        syntax: colons
        any_case: true
        types: [App, Router, Group]
        views: [App, Router]
        exits: [Test]
        joins_names: true
        methods:
          - {names: [Get, Post, Put, Patch, Delete, Head, Options, Connect, Trace, All], does: serve, path: {},
              method: callee}
          - {names: [Add], does: serve, path: {position: 1}, method_from: {}}
          - {names: [Group], does: group, path: {}}
          - {names: [Route, RouteChain], does: group, path: {}, blocks: true, leaf: true}
          - {names: [Mount, Static], does: mount, path: {}, child: {position: 1}}
          - {names: [Use], does: mount, path: {}, optional: true, child: {rest: true}, middleware: true}
          - {names: [Name], does: name, name: {}}
