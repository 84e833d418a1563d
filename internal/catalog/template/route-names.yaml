name: Django, Jinja, Twig and Go's templates
ambient: true
suffixes: [.html, .htm, .txt, .xml, .jinja, .jinja2, .j2, .djhtml, .twig, .tmpl, .gohtml]
rows:
  - call: [url, path, url_for, request.url_for, full_url_for, path_for, reverse_url, route]
    names: {kind: route-name, shape: name}
