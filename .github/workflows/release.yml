name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  # The parsers are C, so each system builds its own binary.
  package:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: VERSION=$GITHUB_REF_NAME scripts/package dist
      - name: Scan with the wheel
        run: pipx run --spec dist/*.whl shadowscan testdata/demo
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist

  draft:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: built
      - name: Gather the packages
        run: |
          scripts/package-vscode dist
          for folder in built/*; do cp "$folder"/* dist; done
          cd dist && sha256sum shadowscan* > checksums.txt
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file CHANGELOG.md dist/*
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
