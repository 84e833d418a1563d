name: utoipa-axum
ambient: true
packages: [utoipa-axum]
rows:
  - call: [utoipa.path]
    route: {does: serve, annotation: true, path: {position: -1, keyword: [path]}, method_from: {}, part: true,
      router: {syntax: braces}}
