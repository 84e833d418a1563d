name: SvelteKit's $env, node:process, env-var
imports: [process, $env/dynamic/private, $env/dynamic/public, cloudflare:workers, env-var]
rows:
  - {member: [env], names: {kind: env}}
  - {call: [get], names: {kind: env}}
