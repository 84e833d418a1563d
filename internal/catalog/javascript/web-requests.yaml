name: Express, Fastify, Koa, Hono and NestJS
imports: [express, fastify, koa, hono, "@nestjs/common"]
rows:
  - value: [req.body, req.query, req.params, req.headers, req.cookies, request.body, request.query, request.params, request.headers, ctx.query,
      ctx.params, nexturl.searchparams]
    guess: true
    returns: request
  - {call: [req.json, request.json, req.formdata, request.formdata], guess: true, returns: request}
  - {call: [req.query, req.param], guess: true, returns: request, names: {kind: key}}
  - {call: [Body, Query, Param, Headers], returns: request}
  - {call: [res.json, res.send, res.status.json, res.status.send, reply.send, c.json], guess: true, names: {kind: key, access: write}}
  - {call: [res.redirect, reply.redirect, ctx.redirect, c.redirect], guess: true, names: {kind: request, method: GET, link: true, rest: true}}
