name: std::env, dotenvy
imports: [std.env, dotenvy, dotenv]
rows:
  - {call: [var, var_os], names: {kind: env}}
  - {call: [set_var], names: {kind: env, access: write}}
