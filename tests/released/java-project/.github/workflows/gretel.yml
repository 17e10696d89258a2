name: gretel
on: [push, pull_request]
permissions:
  contents: read
env:
  # The git repository that gretel is installed from, and the tag that pins it.
  GRETEL_GIT: ${{ vars.GRETEL_GIT }}
  GRETEL_TAG: v0.1.0
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: ~/.gretel
          key: gretel-${{ runner.os }}-${{ env.GRETEL_TAG }}
      - name: Install gretel
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          if [ -z "$GRETEL_GIT" ]; then
            echo "::error::Set the repository variable GRETEL_GIT to the git URL that your course gives for gretel."
            exit 1
          fi
          cargo install --locked --root ~/.gretel --git "$GRETEL_GIT" --tag "$GRETEL_TAG" gretel
      # Saved before the check, since a failed job saves nothing at its end.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ~/.gretel
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - name: Check
        run: ~/.gretel/bin/gretel check --format github
