name: Click, Typer
imports: [click, typer]
rows:
  - {call: [option, argument, Option, Argument], names: {kind: env, position: -1, keyword: [envvar], optional: true}}
