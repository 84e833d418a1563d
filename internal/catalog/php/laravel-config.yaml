name: Laravel
imports: [Illuminate.Support.Facades, Illuminate.Support, Illuminate.Contracts.Config, Illuminate.Config]
ambient: true
rows:
  - {call: [env, Env.get, Env.getOrFail], names: {kind: env, keyword: [key], fallback: {position: 1, keyword: [default]}}}
  - call: [config, config.get, Config.get, Config.has, Config.string, Config.integer, Config.boolean, Config.array, Repository.get]
    names: {kind: config, fallback: {position: 1}}
  - {call: [Config.set, config.set], names: {kind: config, access: write}}
  - {call: [set], on: config, names: {kind: config, access: write}}
