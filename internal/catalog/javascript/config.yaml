name: config, convict, nconf
imports: [config, convict, nconf]
rows:
  - {call: [get, has], names: {kind: config}, setting: {upper_is_env: true}}
