name: NestJS
imports: ["@nestjs/config"]
rows:
  - {call: [ConfigService.get, ConfigService.getOrThrow], names: {kind: config, fallback: {position: 1}}, setting: {upper_is_env: true}}
