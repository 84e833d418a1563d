name: Environment
imports: [System]
ambient: true
rows:
  - {call: [Environment.GetEnvironmentVariable, System.Environment.GetEnvironmentVariable], names: {kind: env}}
  - {call: [Environment.SetEnvironmentVariable, System.Environment.SetEnvironmentVariable], names: {kind: env, access: write}}
