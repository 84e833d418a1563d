name: CodeIgniter
ambient: true
packages: [codeigniter4/framework]
templates: {folders: [Views]}
rows:
  - {call: [view], names: {kind: template}}
  - {call: [lang], names: {kind: message}}
provides:
  - {kind: template, uses: ["errors/{}"]}
  - {kind: message, uses: ["Validation.{}", "Errors.{}", "Pager.{}", "HTTP.{}"]}
