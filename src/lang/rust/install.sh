OLDEST_RUST="{{oldest}}"
RUST_TO_INSTALL="{{version}}"
export PATH="$tools/rust/bin:$PATH"

suits_rust() {
  minor=$(rustc --version 2>&1 | sed -n 's/^rustc 1\.\([0-9]*\).*/\1/p')
  [ "${minor:-0}" -ge "${OLDEST_RUST#1.}" ]
}

install_rust() {
  has curl || apt_install ca-certificates curl
  export RUSTUP_HOME="$tools/rustup" CARGO_HOME="$tools/cargo" RUSTUP_INIT_SKIP_PATH_CHECK=yes
  curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
    sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$RUST_TO_INSTALL"
  # The job uses the toolchain itself, since rustup's proxy needs a home.
  sysroot=$("$CARGO_HOME/bin/rustc" --print sysroot)
  ln -sfn "$sysroot" "$tools/rust"
  chmod -R a+rX "$RUSTUP_HOME"
  hash -r
}

has cc || apt_install gcc libc6-dev
suits_rust || install_rust
suits_rust || fail "Rust $OLDEST_RUST or later could not be installed"
