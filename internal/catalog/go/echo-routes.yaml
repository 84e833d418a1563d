name: Echo
imports: [github.com/labstack/echo]
rows:
  - call: [New]
    route:
      does: make
      router:
        syntax: segments
        glued: true
        types: [Echo, Group]
        views: [Echo, Group]
        exits: [NewContext, AcquireContext]
        methods:
          - names: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, CONNECT, TRACE, Any]
            does: serve
            path: {}
            method: callee
            handler: {position: 1}
          - {names: [Add, Match], does: serve, path: {position: 1}, method_from: {}, handler: {position: 2}}
          - {names: [File, FileFS], does: serve, path: {}, method: GET}
          - {names: [Group], does: group, path: {}}
          - {names: [Static, StaticFS], does: mount, path: {}}
          - {names: [Name], does: name, name: {}}
