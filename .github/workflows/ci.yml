name: ci
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, rust: stable, command: bash .ci/run }
          # The `rust-version` of Cargo.toml.
          - { os: ubuntu-latest, rust: "1.89", command: cargo build --locked --all-targets }
          - { os: macos-latest, rust: stable, command: cargo test --locked }
          - { os: windows-latest, rust: stable, command: cargo test --locked }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          # With two, the tests also switch between JDKs. The last is the one on the PATH.
          java-version: |
            25
            17
      - uses: actions/setup-python@v6
        with:
          # The oldest that gretel takes.
          python-version: "3.9"
      - id: rust
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
          echo "version=$(rustc --version | cut -d' ' -f2)" >>"$GITHUB_OUTPUT"
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry
            target/debug
          key: ${{ runner.os }}-${{ steps.rust.outputs.version }}-${{ hashFiles('Cargo.*') }}
          restore-keys: ${{ runner.os }}-${{ steps.rust.outputs.version }}-
      # Ubuntu otherwise refuses the namespace in which two tests mount a disk.
      - if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: ${{ matrix.command }}
