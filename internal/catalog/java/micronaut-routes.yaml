name: Micronaut
imports: [io.micronaut.http.annotation, io.micronaut.http.client.annotation]
rows:
  - {call: [Get, Post, Put, Patch, Delete, Head, Options],
      route: {does: action, path: {keyword: [value, uri, uris]}, method: callee}}
  - {call: [Controller], route: {does: action, path: {keyword: [value]}}}
  - {call: [Client], route: {does: client}}
