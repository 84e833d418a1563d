name: AdonisJS Env
imports: ["@adonisjs/core/env", "@adonisjs/env", "@ioc:Adonis/Core/Env"]
rows:
  - {call: [Env.create], setting: {schema: {position: 1}}}
  - {call: [rules], setting: {schema: {}}}
  - {call: [Env.create.get, get], names: {kind: env, fallback: {position: 1}}}
