name: Laravel
imports: [Illuminate, Laravel.Lumen, Livewire.Volt]
ambient: true
rows:
  - call: [withRouting]
    guess: true
    route:
      does: mount
      path: {position: -1, keyword: [apiPrefix]}
      default: api
      child: {position: -1, keyword: [api]}
      middleware: true
      router:
        syntax: braces
        lexical: true
        types: [Route, Support.Facades.Route, Routing.Router, Contracts.Routing.Registrar, Volt]
        guess: [router]
        needs_handler: true
        joins_names: true
        methods:
          - names: [get, post, put, patch, delete, options, any]
            does: serve
            path: &uri {keyword: [uri]}
            method: callee
            name: {position: 1, entry: [as]}
          - {names: [view, inertia, livewire, route], does: serve, path: *uri, method: GET, handler: &none {position: -1}}
          - {names: [redirect, permanentRedirect], does: serve, path: *uri, handler: *none}
          - {names: [match, addRoute], does: serve, path: {position: 1}, method_from: {},
              name: {position: 2, entry: [as]}}
          - {names: [prefix], does: group, path: {}}
          - {names: [group], does: group, path: {entry: [prefix]}, scope: {entry: [as]}, child: {rest: true}}
          - {names: [name, as], does: name, name: {}}
          - {names: [resource, resources, apiResource, apiResources, singleton, singletons, apiSingleton,
              apiSingletons], does: resource}
  - {call: [Route.pattern, Route.patterns, router.pattern], guess: true, route: {does: configure}}
