- id: shadowscan
  name: shadowscan
  description: Stop a commit that breaks code which names a table, column, variable or route by string.
  language: golang
  entry: shadowscan diff --staged
  # What a change breaks is in the files that it does not touch, and it may only delete files.
  pass_filenames: false
  always_run: true

- id: shadowscan-wheel
  name: shadowscan
  description: The same check without Go or a C compiler. Name a release's wheel in additional_dependencies.
  language: python
  entry: shadowscan diff --staged
  pass_filenames: false
  always_run: true
