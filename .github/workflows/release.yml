name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # Built in, so that the workflows which `gretel init` writes know where to find this release.
      GRETEL_PUBLISHED_AT: ${{ github.server_url }}/${{ github.repository }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: rustup target add "$TARGET"
      - run: cargo install --locked --profile dist --path . --target "$TARGET" --root dist
      - name: Smoke-test both languages
        run: |
          test "v$(dist/bin/gretel --version | cut -d' ' -f2)" = "$GITHUB_REF_NAME"
          dist/bin/gretel check reference/hansel_gretel.rs
          dist/bin/gretel check reference/escape.rs
          dist/bin/gretel check tests/corpus/right/forest_stack.java
          status=0
          dist/bin/gretel check tests/corpus/wrong/escape_never_marks.rs || status=$?
          test "$status" = 1
      - name: Pack
        run: |
          archive="gretel-$GITHUB_REF_NAME-$TARGET.tar.gz"
          cp LICENSE dist/bin
          tar -czf "$archive" -C dist/bin .
          { sha256sum "$archive" 2>/dev/null || shasum -a 256 "$archive"; } >"$archive.sha256"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: gretel-*.tar.gz*
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes gretel-*.tar.gz*
        env:
          GH_TOKEN: ${{ github.token }}
