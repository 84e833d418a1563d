# The kinds of resource, in the order of how much a reader learns from a contract on one. kind.go explains the fields.
- kind: queue
  example: orders.created
  declared_by: a broker's declaration
  used_by: senders and consumers
  holes: true
  shared: true
  run_by: [declare, read]
  outside_user: an outside sender
  rules: {removed: high}
- kind: table
  example: users
  declared_by: a migration or a schema file
  used_by: SQL, models, query builders
  shared: true
  rules: {removed: high, unknown: medium}
- kind: route
  example: /api/users/{}
  declared_by: its handler
  used_by: HTTP clients, links, forms, redirects
  holes: true
  shared: true
  outside_user: a browser or an outside client
  rules: {removed: high, unknown: medium}
- kind: route-name
  noun: route name
  example: shop:cart
  declared_by: a named route, a Flask endpoint
  used_by: reverse, url_for, route(), Rails' helpers, a router's links
  scope: project
  complete: by-prefix
  in_strings: true
  rules: {removed: high, unknown: medium, unused: low}
- kind: rpc
  noun: rpc name
  example: Fares.GetFare
  declared_by: a .proto service or message
  used_by: stubs and servers; message fields in dynamic languages
  spelling: folded
  scope: project
  shared: true
  run_by: [bind]
  outside_user: an outside client
  rules: {removed: high, unknown: medium}
- kind: metric
  example: orders_total
  declared_by: Prometheus, OpenTelemetry, Micrometer, a recording rule
  used_by: PromQL in dashboards and alert rules
  shared: true
  outside_user: a dashboard or an alert elsewhere
  rules: {removed: high, unknown: medium}
- kind: cache
  noun: cache key
  example: revenue:today
  used_by: reads and writes of a cache
  holes: true
  rules: {removed: high}
- kind: file
  example: data/rates.csv
  declared_by: a file of the repository
  used_by: code, scripts, Dockerfiles, compose, CI, package scripts, Makefiles
  holes: true
  outside_user: a tool
  rules: {removed: high, unknown: medium}
- kind: service
  example: api.stripe.com
  declared_by: an env, settings or deployment file
  used_by: requests to the host
  # A host with a domain lives on when its entry goes, and is then an untracked service.
  provided: ["{}.{}"]
  outside_user: a dependency
  rules: {removed: high}
- kind: env
  noun: env variable
  example: DATABASE_URL
  declared_by: an env template or a deployment file
  used_by: reads of the environment
  outside_user: a dependency
  rules: {removed: high, unused: low}
- kind: template
  example: orders/row.html
  declared_by: the file, by its engine's search rules
  used_by: render calls, includes, partials, layouts, components
  spelling: path
  scope: project
  complete: by-prefix
  shared: true
  run_by: [declare]
  rules: {removed: high, unknown: medium, unused: low}
- kind: message
  example: cart.empty
  declared_by: the source locale's catalogue
  used_by: t() and its kin, in code and templates
  scope: project
  shared: true
  detail: true
  rules: {removed: high, unknown: medium, unused: low}
- kind: symbol
  example: shop.auth.Gate
  declared_by: a definition in code
  used_by: dotted paths in settings, entry points, controller#action, class_name, schedules, XML
  spelling: dotted
  detail: true
  run_by: [declare]
  outside_user: other code
  rules: {removed: high, unknown: medium}
- kind: flag
  noun: feature flag
  example: giftWrap
  declared_by: a flag file, or a definition in code
  used_by: OpenFeature, LaunchDarkly, Unleash, Flipper, Waffle, Pennant
  complete: mostly
  shared: true
  scope: project
  rules: {removed: high, unknown: medium, unused: low}
- kind: config
  noun: config key
  example: alerts.threshold
  declared_by: a settings file
  used_by: reads of the settings
  detail: true
  outside_user: a dependency
  rules: {removed: high}
- kind: graphql
  noun: GraphQL field
  example: Trail.height
  declared_by: a schema file, or a code-first schema
  used_by: documents, reads of their results, resolvers
  scope: project
  shared: true
  detail: true
  outside_user: an outside client
  rules: {removed: high, unknown: medium}
- kind: key
  example: total
  declared_by: a field of a route's response or request
  used_by: that route's clients, and other reads of outside data; typed fields bind it
  scope: site
  detail: true
  outside_user: an outside client
  rules: {removed: high, unknown: medium}
- kind: column
  example: users.email
  declared_by: a migration or a schema file
  used_by: SQL, models, query builders, records
  shared: true
  detail: true
  rules: {removed: high, unknown: medium}
