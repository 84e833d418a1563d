name: IConfiguration
imports: [Microsoft.Extensions.Configuration, System.Configuration]
ambient: true
rows:
  - index: ["*.IConfiguration*", "*.Configuration", "*.ConfigurationBuilder.*.Build", ConfigurationManager, ConfigurationManager.AppSettings]
    names: {kind: config}
    setting: {upper_is_env: true}
  - {index: [configuration], guess: true, names: {kind: config}, setting: {upper_is_env: true}}
  - {index: [ConfigurationManager.ConnectionStrings], names: {kind: config, prefix: "ConnectionStrings:"}}
  - call: ["*.IConfiguration*.GetValue", "*.Configuration.GetValue", "*.ConfigurationBuilder.*.GetValue"]
    names: {kind: config, fallback: {position: 1}}
    setting: {upper_is_env: true}
  - {call: ["*config*.GetValue"], guess: true, names: {kind: config, fallback: {position: 1}}, setting: {upper_is_env: true}}
  - {call: [GetValue], on: config, names: {kind: config, fallback: {position: 1}}}
  - {call: [GetSection, GetRequiredSection], guess: true, names: {kind: config}}
  - {call: [GetConnectionString], guess: true, names: {kind: config, prefix: "ConnectionStrings:"}}
  - {call: [Configure], guess: true, setting: {binds: {kind: config, position: -1, prefix: {}}}}
  - {call: [BindConfiguration, AddOptions.Bind], guess: true, setting: {binds: {kind: config, position: -1, prefix: {}}}}
  - {call: [Get, Bind], on: config, setting: {binds: {kind: config, prefix: {receiver: true}}}}
