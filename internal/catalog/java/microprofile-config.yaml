name: MicroProfile Config
imports: [org.eclipse.microprofile.config]
rows:
  - call: [inject.ConfigProperty, ConfigProperty]
    names: {kind: config, position: -1, keyword: [name], fallback: {position: -1, keyword: [defaultValue]}}
    setting: {upper_is_env: true}
  - {call: ["*.getValue", "*.getOptionalValue"], names: {kind: config}, setting: {upper_is_env: true}}
