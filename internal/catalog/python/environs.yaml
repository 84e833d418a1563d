name: django-environ, environs
imports: [environ, environs]
rows:
  - call: [env, "*Env.str", "*Env.bool", "*Env.int", "*Env.float", "*Env.list", "*Env.tuple", "*Env.dict", "*Env.json",
      "*Env.url", "*Env.path", "*Env.bytes", "*Env.decimal", "*Env.timedelta", "*Env.log_level", "*Env.db", "*Env.db_url", "*Env.cache",
      "*Env.cache_url", "*Env.email", "*Env.email_url", "*Env.dj_db_url", "*Env.get_value", env.str, env.bool, env.int, env.float, env.list]
    names: {kind: env, keyword: [var, name], fallback: {position: 1, keyword: [default]}}
    setting: {strict: true}
  - {call: [Env, FileAwareEnv], names: {kind: env, fallback: {position: 1, keyword: [default]}}, setting: {made: true, strict: true}}
