name: Django
imports: [django.urls, django.conf.urls]
rows:
  - call: [path, conf.path]
    route:
      does: serve
      path: {keyword: [route]}
      child: &view {position: 1, keyword: [view]}
      handler: *view
      name: &name {position: 3, keyword: [name]}
      router: {syntax: angles, glued: true, exports: [urlpatterns], scope_end: ":"}
  - call: [re_path, conf.re_path, url]
    route: {does: serve, syntax: regexp, path: {keyword: [route, regex]}, child: *view, handler: *view, name: *name}
  - call: [include, conf.include]
    route: {does: make, child: {}, scope: {position: 1, keyword: [namespace]}, middleware: true}
