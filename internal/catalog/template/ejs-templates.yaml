name: EJS and Pug
ambient: true
suffixes: [.ejs, .pug, .jade]
templates: {folders: [views, templates], relative: true}
rows:
  - {call: [include, extends], names: {kind: template}}
