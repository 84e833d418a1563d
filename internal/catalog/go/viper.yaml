name: Viper
imports: [github.com/spf13/viper]
rows:
  - call: ["*.Get", "*.GetString*", "*.GetInt*", "*.GetUint*", "*.GetBool", "*.GetFloat64", "*.GetDuration", "*.GetTime", "*.GetSizeInBytes",
      "*.IsSet", "*.Sub"]
    names: {kind: config, optional: true}
    setting: {upper_is_env: true, derives: automatic}
  - {call: ["Get*"], on: config, names: {kind: config}}
  - {call: ["*.SetDefault"], names: {kind: config, access: declare}}
  - {call: ["*.Set"], names: {kind: config, access: write}}
  - {call: ["*.BindEnv", "*.MustBindEnv"], names: {kind: env, position: 1, rest: true, optional: true}, setting: {derives: always}}
  - {call: ["*.SetEnvPrefix"], setting: {env_prefix: true}}
  - {call: ["*.AutomaticEnv"], setting: {automatic: true}}
  - {call: ["*.Unmarshal", "*.UnmarshalExact"], setting: {binds: {kind: config, tag: mapstructure}}}
  - {call: ["*.UnmarshalKey"], setting: {binds: {kind: config, position: 1, prefix: {}, tag: mapstructure}}}
