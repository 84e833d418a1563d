name: Hono
imports: [hono, "@hono/zod-openapi"]
packages: [hono]
rows:
  - call: [Hono, quick.Hono, tiny.Hono, OpenAPIHono, factory.createFactory.createApp]
    route:
      does: make
      router:
        syntax: colons
        guess: [app, router]
        exports: [default, module.exports]
        needs_handler: true
        exits: [request]
        repeats_path: true
        methods:
          - {names: [get, post, put, patch, delete, options, all], does: serve, path: {}, method: callee}
          - {names: [on], does: serve, path: {position: 1}, method_from: {}}
          - {names: [basePath], does: group, path: {}}
          - {names: [route, mount], does: mount, path: {}, child: {position: 1}}
          - {names: [openapi], does: mount, child: {}, middleware: true}
  - {call: [createRoute], route: {does: serve, path: {entry: [path]}, method_from: {entry: [method]}, part: true}}
