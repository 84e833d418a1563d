version: "2"

run:
  tests: true

linters:
  default: standard
  exclusions:
    rules:
      # A buffer keeps its first error until it is flushed, and nothing can be done about a failed write to stderr.
      - linters: [errcheck]
        text: "`fmt\\.Fprint(f|ln)?`"

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
