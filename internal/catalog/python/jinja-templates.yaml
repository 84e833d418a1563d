name: Jinja
imports: [jinja2]
rows:
  - {call: ["*Environment.get_template", "*Environment.select_template"], names: {kind: template, keyword: [name]}}
