name: Blade
ambient: true
suffixes: [.blade.php]
templates: {folders: [views], dotted: true}
rows:
  - {call: [include, extends, component, each, includeFirst, extendsFirst, view], names: {kind: template}}
  - {call: [includeIf], names: {kind: template, optional: true}}
  - {call: [includeWhen, includeUnless], names: {kind: template, position: 1}}
  - {call: [lang, choice, trans_choice, Lang.get], names: {kind: message}}
