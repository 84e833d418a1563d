name: go-sqlbuilder
imports: [github.com/huandu/go-sqlbuilder]
covers: [sql]
rows:
  - {call: ["*.Build", "*.String"], returns: quoted}
