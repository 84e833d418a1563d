name: Symfony
imports: [Symfony.Component.Routing.Loader.Configurator]
rows:
  - call: [RoutingConfigurator]
    route:
      does: make
      router:
        syntax: braces
        methods:
          - {names: [add], does: serve, name: {}, path: {position: 1}}
          - {names: [methods], does: group, method_from: {}}
          - {names: [import], does: mount, brings: "{}"}
