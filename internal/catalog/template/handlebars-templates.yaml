name: Handlebars and Mustache
ambient: true
suffixes: [.hbs, .handlebars, .mustache]
templates: {by_base_name: true}
rows:
  # Code may register a partial under any name.
  - {call: [">"], names: {kind: template, optional: true}}
