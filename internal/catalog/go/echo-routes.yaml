name: Echo
imports: [github.com/labstack/echo]
rows:
  - call: [New]
    route:
      does: make
      router:
        syntax: colons
        glued: true
        types: [Echo, Group]
        methods:
          - {names: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, CONNECT, TRACE, Any], does: serve, path: {}, method: callee}
          - {names: [Add, Match], does: serve, path: {position: 1}, method_from: {}}
          - {names: [File, FileFS], does: serve, path: {}, method: GET}
          - {names: [Group], does: group, path: {}}
          - {names: [Static, StaticFS], does: mount, path: {}}
