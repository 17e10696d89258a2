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
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - run: rustup target add "$TARGET"
      - run: cargo install --locked --path . --target "$TARGET" --root dist
      - name: Smoke-test both languages
        run: |
          test "v$(dist/bin/gretel --version | cut -d' ' -f2)" = "$GITHUB_REF_NAME"
          dist/bin/gretel check reference/hansel_gretel.rs
          dist/bin/gretel check reference/escape.rs
          dist/bin/gretel check tests/corpus/right/forest_stack.java
          status=0
          dist/bin/gretel check tests/corpus/wrong/escape_never_marks.rs || status=$?
          test "$status" = 1
      - run: cp LICENSE dist/bin && tar -czf "gretel-$GITHUB_REF_NAME-$TARGET.tar.gz" -C dist/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: gretel-*.tar.gz
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes gretel-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
