name: ENV
ambient: true
rows:
  - {index: [ENV], names: {kind: env}}
  - {call: [ENV.fetch], names: {kind: env, fallback: {position: 1}}, setting: {strict: true}}
  - {call: ["ENV.key?", "ENV.has_key?", "ENV.include?", "ENV.member?", ENV.delete], names: {kind: env, optional: true}}
  - {call: [ENV.values_at, ENV.slice], names: {kind: env, rest: true}}
