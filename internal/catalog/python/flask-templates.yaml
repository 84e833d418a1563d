name: Flask
imports: [flask, quart]
rows:
  - {call: ["*.jinja_env.get_template"], names: {kind: template}}
  - call: [render_template, stream_template, get_template_attribute]
    names: {kind: template, keyword: [template_name_or_list]}
