name: Thymeleaf
ambient: true
templates: {}
rows:
  - {call: ["~{}"], names: {kind: template}}
  - {call: ["#{}", messages.msg], names: {kind: message}}
  - {call: [messages.msgOrNull], names: {kind: message, optional: true}}
