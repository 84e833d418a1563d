name: Fastify
imports: [fastify]
packages: [fastify]
rows:
  - call: [., fastify, default]
    route:
      does: make
      router:
        syntax: colons
        types: [FastifyInstance]
        guess: [fastify, app, server, instance, api, router, f]
        exports: [default, module.exports]
        needs_handler: true
        exits: [inject, listen]
        methods:
          - {names: [get, post, put, patch, delete, head, options, all], does: serve, path: {}, method: callee}
          - {names: [route], does: serve, path: {entry: [url, path]}, method_from: {entry: [method]}}
          - {names: [register], does: mount, path: {position: 1, entry: [prefix]}, child: {}, blocks: true,
              middleware: true}
