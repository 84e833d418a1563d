name: Koa
imports: [koa-mount]
rows:
  - call: [.]
    route:
      does: mount
      path: {}
      optional: true
      child: {rest: true}
      middleware: true
      router: {syntax: colons, exports: [default, module.exports]}
