name: Symfony
imports: [Symfony.Component.Routing.Attribute, Symfony.Component.Routing.Annotation,
  Sensio.Bundle.FrameworkExtraBundle.Configuration,
  FOS.RestBundle.Controller.Annotations]
rows:
  - call: [Route]
    route:
      does: action
      path: &path {keyword: [path]}
      localized: true
      name: &name {position: 1, keyword: [name]}
      method_from: {position: -1, keyword: [methods]}
  - {call: [Get, Post, Put, Patch, Delete], route: {does: action, path: *path, name: *name, method: callee}}
