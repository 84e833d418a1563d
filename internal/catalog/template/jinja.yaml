name: Django, Jinja and Twig
ambient: true
suffixes: [.html, .htm, .jinja, .jinja2, .j2, .djhtml, .twig, .njk]
rows:
  - {call: [include, extends, import, from, embed], names: {kind: template}}
