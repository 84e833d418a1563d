name: Rocket
imports: [rocket]
ambient: true
packages: [rocket]
rows:
  - call: [build, ignite, custom, Rocket.build]
    route:
      does: make
      router:
        syntax: angles
        types: [Rocket]
        guess: ["*"]
        methods:
          - {names: [mount], does: mount, path: {}, child: {position: 1}, blocks: true}
  - {call: [get, post, put, patch, delete, head, options],
      route: {does: serve, annotation: true, path: {}, method: callee, part: true}}
  # mount([base, "/api"].concat(), ...)
  - {call: [concat], guess: true, returns: joined}
