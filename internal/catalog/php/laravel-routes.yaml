name: Laravel
imports: [Illuminate, Laravel.Lumen]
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
        types: [Route, Support.Facades.Route, Routing.Router, Contracts.Routing.Registrar]
        guess: [router]
        methods:
          - {names: [get, post, put, patch, delete, options, any], does: serve, path: &uri {keyword: [uri]}, method: callee}
          - {names: [view, inertia, livewire], does: serve, path: *uri, method: GET}
          - {names: [redirect, permanentRedirect], does: serve, path: *uri}
          - {names: [match, addRoute], does: serve, path: {position: 1}, method_from: {}}
          - {names: [prefix], does: group, path: {}}
          - {names: [group], does: group, path: {entry: [prefix]}, child: {rest: true}}
          - {names: [resource, resources, apiResource, apiResources, singleton, singletons, apiSingleton, apiSingletons], does: resource}
