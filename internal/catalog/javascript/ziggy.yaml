name: Ziggy
imports: [ziggy-js]
ambient: true
packages: [ziggy-js, tightenco/ziggy]
rows:
  - {call: [route, .], names: {kind: route-name, shape: name}}
