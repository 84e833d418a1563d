name: Gin
imports: [github.com/gin-gonic/gin]
rows:
  - call: [New, Default]
    route:
      does: make
      router:
        syntax: segments
        types: [Engine, RouterGroup, IRouter, IRoutes]
        views: [RouterGroup, Engine]
        methods:
          - {names: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS, Any], does: serve, path: {}, method: callee}
          - {names: [Handle, Match], does: serve, path: {position: 1}, method_from: {}}
          - {names: [StaticFile, StaticFileFS], does: serve, path: {}, method: GET}
          - {names: [Group], does: group, path: {}}
          - {names: [Static, StaticFS], does: mount, path: {}}
