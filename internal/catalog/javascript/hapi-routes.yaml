name: hapi
imports: ["@hapi/hapi", hapi]
packages: ["@hapi/hapi", hapi]
rows:
  - call: [server, Server]
    route:
      does: make
      router:
        syntax: braces
        guess: [server]
        exits: [inject]
        methods:
          - {names: [route], does: serve, path: {entry: [path]}, method_from: {entry: [method]},
              handler: {entry: [handler]}}
