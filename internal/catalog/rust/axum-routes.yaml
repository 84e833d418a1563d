name: axum
imports: [axum, aide.axum, utoipa_axum.router]
rows:
  - call: ["*.Router.new", "*.Router.default", ApiRouter.new, OpenApiRouter.new, OpenApiRouter.with_openapi,
      OpenApiRouter.default]
    route:
      does: make
      router:
        syntax: colons
        types: ["*.Router", OpenApiRouter, ApiRouter]
        views: [split_for_parts]
        methods:
          - {names: [route, api_route, api_route_with, route_with_tsr], does: serve, path: {},
              method_from: {position: 1}}
          - {names: [route_service], does: serve, path: {}}
          - {names: [nest, nest_service, nest_api_service], does: mount, path: {}, child: {position: 1}}
          - {names: [merge], does: mount, child: {}}
          - {names: [routes], does: mount, child: {}, blocks: true}
