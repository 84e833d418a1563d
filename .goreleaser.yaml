# The parsers are C, so each system builds its own binary and skips the others.
version: 2
project_name: shadowscan

builds:
  - &build
    id: linux
    skip: '{{ ne .Runtime.Goos "linux" }}'
    main: ./cmd/shadowscan
    env: [CGO_ENABLED=1]
    goos: [linux]
    goarch: [amd64]
    flags: [-trimpath]
    tags: [netgo, osusergo]
    ldflags: ["-s -w -X main.version={{ .Version }} -linkmode external -extldflags -static"]
    mod_timestamp: "{{ .CommitTimestamp }}"

  # Untried.
  - <<: *build
    id: macos
    skip: '{{ ne .Runtime.Goos "darwin" }}'
    goos: [darwin]
    goarch: [arm64, amd64]
    ldflags: ["-s -w -X main.version={{ .Version }}"]

  # Untried.
  - <<: *build
    id: windows
    skip: '{{ ne .Runtime.Goos "windows" }}'
    goos: [windows]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, shadowscan.schema.json, docs/*]

checksum:
  name_template: "checksums_{{ .Runtime.Goos }}.txt"

release:
  draft: true
