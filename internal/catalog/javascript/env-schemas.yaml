name: Zod, Joi, Yup, Valibot, envalid, T3 Env
imports: [zod, joi, "@hapi/joi", yup, valibot, envalid, "@t3-oss/env-core", "@t3-oss/env-nextjs", "@t3-oss/env-nuxt"]
rows:
  - {call: [object, z.object, "*.extend", object.keys, object.shape], setting: {schema: {}}}
  - {call: [cleanEnv], setting: {schema: {position: 1}}}
  - {call: [createEnv], setting: {schema: {entry: [server, client, shared]}}}
  - {member: ["*.parse", "*.safeParse.data", "*.validate.value", cleanEnv, createEnv], setting: {member: env}}
