name: process.env, import.meta.env, Deno, Bun
imports: [process]
ambient: true
rows:
  - {member: [process.env, globalThis.process.env, import.meta.env, Bun.env], names: {kind: env}}
  - {call: [Deno.env.get, Netlify.env.get], names: {kind: env}}
