name: ERB, Blade and Razor
ambient: true
rows:
  - {index: [ENV], names: {kind: env}}
  - {call: [ENV.fetch, env, getenv], names: {kind: env, fallback: {position: 1}}}
  - {member: [process.env], names: {kind: env}}
  - {call: [config], names: {kind: config}}
  - {index: [Configuration], names: {kind: config}}
