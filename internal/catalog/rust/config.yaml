name: config, envy
imports: [config, envy]
rows:
  - {call: ["Config.*.get", "Config.*.get_string", "Config.*.get_int", "Config.*.get_bool", "Config.*.get_float"], names: {kind: config}}
  - {call: [from_env, envy.from_env], setting: {binds: {kind: env, position: -1}}}
  - {call: [prefixed.from_env, envy.prefixed.from_env], setting: {binds: {kind: env, position: -1, prefix: {receiver: true}}}}
ambient: true
