name: Flask
imports: [flask, quart]
rows:
  - {index: ["*.config"], names: {kind: config}}
  - {call: ["*.config.get", "*.config.setdefault"], names: {kind: config, fallback: {position: 1}}}
  - {index: ["*app.config"], guess: true, names: {kind: config}}
  - {call: ["*app.config.get"], guess: true, names: {kind: config, fallback: {position: 1}}}
  - {call: [config.from_object, config.from_mapping, "*app.config.update"], guess: true, setting: {declares: {}}}
