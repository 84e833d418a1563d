name: ASP.NET Core
imports: [Microsoft.AspNetCore.Builder, Microsoft.AspNetCore.Routing]
ambient: true
rows:
  - call: [WebApplication.Create, WebApplication.CreateBuilder.Build, WebApplication.CreateSlimBuilder.Build]
    route:
      does: make
      router:
        syntax: braces
        any_case: true
        types: [WebApplication, IEndpointRouteBuilder, RouteGroupBuilder]
        guess: ["*"]
        methods:
          - {names: [MapGet, MapPost, MapPut, MapPatch, MapDelete], does: serve, path: &pattern {keyword: [pattern]},
              method: callee}
          - {names: [MapMethods], does: serve, path: *pattern, method_from: {position: 1}}
          - {names: [Map], does: serve, path: *pattern, common_name: true}
          - {names: [WithName], does: name, name: {}}
          - {names: [MapHealthChecks, MapForwarder, MapHub], does: serve, path: *pattern}
          - {names: [MapGroup], does: group, path: {keyword: [prefix]}}
