name: NestJS
imports: ["@nestjs/common", "@nestjs/core", nest-router]
rows:
  - {call: ["*.Get", "*.Post", "*.Put", "*.Patch", "*.Delete", "*.Head", "*.Options", "*.All"],
      route: {does: action, path: {}, method: callee}}
  - {call: ["*.Sse"], route: {does: action, path: {}, method: GET}}
  - {call: ["*.Controller"], route: {does: action, path: {}}}
  - {call: [setGlobalPrefix, enableVersioning], guess: true, route: {does: configure}}
  - {call: [RouterModule.register, RouterModule.forRoutes], route: {does: configure}}
