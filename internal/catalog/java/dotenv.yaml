name: dotenv-java
imports: [io.github.cdimascio.dotenv]
rows:
  - {call: ["*.get"], names: {kind: env, fallback: {position: 1}}}
  - {index: [dotenv, Dotenv, "*.load"], names: {kind: env}}
