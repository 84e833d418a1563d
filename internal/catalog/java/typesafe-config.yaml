name: Typesafe Config
imports: [com.typesafe.config]
rows:
  - call: ["*.getString", "*.getStringList", "*.getInt", "*.getLong", "*.getDouble", "*.getBoolean", "*.getDuration", "*.getConfig", "*.hasPath"]
    names: {kind: config}
  - {call: [getString, getStringList, getInt, getLong, getDouble, getBoolean, getDuration, getConfig], on: config, names: {kind: config}}
