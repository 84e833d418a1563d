name: Ktor
imports: [io.ktor.server.routing, io.ktor.routing, io.ktor.server.resources, io.ktor.server.websocket,
  io.ktor.server.sse,
  io.ktor.server.http.content, io.github.smiley4.ktoropenapi, io.github.smiley4.ktorswaggerui.dsl.routing]
rows:
  - call: [get, post, put, patch, delete, head, options]
    route:
      does: serve
      path: {keyword: [path]}
      optional: true
      block: true
      method: callee
      router: {syntax: braces, lexical: true, overloaded: Route, path_annotations: [Resource, Location]}
  - {call: [webSocket, sse], route: {does: serve, path: {keyword: [path]}, optional: true, block: true, method: GET}}
  - {call: [route], route: {does: group, path: {keyword: [path]}, block: true}}
  - {call: [handle], route: {does: serve, block: true}}
  - {call: [staticResources, staticFiles, static], route: {does: mount, path: {keyword: [remotePath]}, optional: true}}
