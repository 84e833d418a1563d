name: Django, Flask, FastAPI and Tornado
imports: [django, rest_framework, flask, quart]
rows:
  - call: ["*.reverse", "*.reverse_lazy"]
    names: {kind: route-name, keyword: [viewname]}
  # These take a path or a model as well.
  - call: [shortcuts.redirect, shortcuts.resolve_url]
    names: {kind: route-name, keyword: [to], shape: known-name}
  - {call: [url_for, helpers.url_for], names: {kind: route-name, keyword: [endpoint]}}
  - {call: [url_for, url_path_for, reverse_url], guess: true, names: {kind: route-name, shape: name}}
provides:
  - {kind: route-name, declares: [static, "{}.static", openapi, swagger_ui_html, redoc_html]}
