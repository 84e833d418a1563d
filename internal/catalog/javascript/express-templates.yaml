name: Express, Koa and Fastify
packages: [express, koa, fastify, "@nestjs/common"]
imports: ["@nestjs/common"]
templates: {folders: [views, templates]}
rows:
  - call: [res.render, response.render, res.status.render, ctx.render, reply.view, reply.viewAsync]
    guess: true
    names: {kind: template}
  - {call: [Render], names: {kind: template}}
provides:
  - {kind: template, uses: [layout, "layouts/{}"]}
