name: Django
imports: [django.urls, django.conf.urls]
rows:
  - call: [path, conf.path]
    route:
      does: serve
      path: {keyword: [route]}
      child: &view {position: 1, keyword: [view]}
      router: {syntax: angles, glued: true}
  - {call: [re_path, conf.re_path, url], route: {does: serve, syntax: regexp, path: {keyword: [route, regex]}, child: *view}}
  - {call: [include, conf.include], route: {does: make, child: {}, middleware: true}}
