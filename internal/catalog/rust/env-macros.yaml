name: std::env, dotenvy
ambient: true
rows:
  - {call: [env, "env!", std.env.var, std.env.var_os, dotenvy.var, dotenv.var, dotenv, "dotenv!"], names: {kind: env}}
  - {call: [option_env, "option_env!"], names: {kind: env, optional: true}}
  - {call: [std.env.set_var], names: {kind: env, access: write}}
