name: Django REST framework
imports: [rest_framework.routers, rest_framework_nested.routers, rest_framework_extensions.routers]
rows:
  - call: [DefaultRouter, SimpleRouter, ExtendedDefaultRouter, ExtendedSimpleRouter]
    route:
      does: make
      part: true
      router:
        syntax: regexp
        views: [urls]
        methods:
          - names: [register]
            does: viewset
            path: {keyword: [prefix]}
            class: {position: 1, keyword: [viewset]}
            name: {position: 2, keyword: [basename, base_name]}
  - {call: [NestedDefaultRouter, NestedSimpleRouter],
      route: {does: nest, parent: {}, path: {position: 1, keyword: [parent_prefix]}, part: true}}
