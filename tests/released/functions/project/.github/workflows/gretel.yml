name: gretel
on: [push, pull_request]
permissions:
  contents: read
env:
  # The repository whose release of gretel is installed.
  GRETEL_GIT: ${{ vars.GRETEL_GIT }}
  GRETEL_TAG: v0.1.0
  # What is built if the repository has no such tag.
  GRETEL_COMMIT: "be58175ac588117d53ab8d3eb09dc06c586b86a0"
defaults:
  run:
    shell: bash
jobs:
  check:
    # A pull request from this repository is checked by its push. One from a fork has no push here.
    if: github.event_name == 'push' || github.event.pull_request.head.repo.full_name != github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Download gretel
        id: download
        run: |
          fail() { echo "::error::$1"; exit 1; }
          no_release() { echo "::warning::gretel $GRETEL_TAG has no release for this runner, so it is built from source."; exit 0; }
          [ -n "$GRETEL_GIT" ] ||
            fail "Set GRETEL_GIT, in this workflow or as a repository variable, to the git URL that your course gives for gretel."
          case "$GRETEL_GIT $(uname -sm)" in
            http*" Linux x86_64") target=x86_64-unknown-linux-musl ;;
            http*" Darwin arm64") target=aarch64-apple-darwin ;;
            http*" MINGW"*" x86_64") target=x86_64-pc-windows-msvc ;;
            *) no_release ;;
          esac
          archive="gretel-$GRETEL_TAG-$target.tar.gz"
          repository="${GRETEL_GIT%/}"
          url="${repository%.git}/releases/download/$GRETEL_TAG/$archive"
          cd "$(mktemp -d)"
          answer=$(curl -sSL --retry 3 -o "$archive" -w '%{http_code} %{content_type}' "$url") || true
          case "$answer" in
            # Some hosts answer with a page to sign in on.
            40[134]* | "200 text/html"*) no_release ;;
            200*) ;;
            *) fail "Cannot download $url ($answer). Run this job again later." ;;
          esac
          curl -fsSL --retry 3 -o sum "$url.sha256" || fail "Cannot download $url.sha256."
          found=$(sha256sum "$archive" 2>/dev/null || shasum -a 256 "$archive")
          [ "${found:0:64}" = "$(head -c 64 sum)" ] || fail "$archive does not match its SHA-256, so it was not installed."
          mkdir -p ~/.gretel/bin
          tar -xzf "$archive" -C ~/.gretel/bin
          echo "installed=true" >>"$GITHUB_OUTPUT"
      - if: steps.download.outputs.installed != 'true'
        id: cache
        uses: actions/cache/restore@v5
        with:
          path: ~/.gretel
          key: gretel-${{ runner.os }}-${{ runner.arch }}-${{ env.GRETEL_TAG }}-${{ env.GRETEL_COMMIT }}
      - name: Build gretel from source
        if: steps.download.outputs.installed != 'true' && steps.cache.outputs.cache-hit != 'true'
        id: build
        run: |
          if git ls-remote --exit-code "$GRETEL_GIT" "refs/tags/$GRETEL_TAG"; then
            pin=(--tag "$GRETEL_TAG")
          elif [ -n "$GRETEL_COMMIT" ]; then
            pin=(--rev "$GRETEL_COMMIT")
          else
            echo "::error::$GRETEL_GIT has no tag $GRETEL_TAG. Ask your instructor to publish it."
            exit 1
          fi
          cargo install --locked --root ~/.gretel --git "$GRETEL_GIT" "${pin[@]}" gretel
      # Saved before the check, since a failed job saves nothing at its end.
      - if: steps.build.outcome == 'success'
        uses: actions/cache/save@v5
        with:
          path: ~/.gretel
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - name: Check
        run: ~/.gretel/bin/gretel check --format github
