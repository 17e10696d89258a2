#!/bin/sh
# Installs what gretel needs on a Debian or Ubuntu grading image: a linker, a JDK and Rust.
set -eu
RUST_VERSION=1.95.0
export PATH="$PATH:/opt/rust/bin" DEBIAN_FRONTEND=noninteractive

if ! { command -v cc && command -v javac && command -v make && command -v curl; } >/dev/null; then
  apt-get update
  apt-get install -y --no-install-recommends ca-certificates curl gcc libc6-dev make openjdk-17-jdk-headless
fi

if ! command -v rustc >/dev/null; then
  export RUSTUP_HOME=/opt/rustup CARGO_HOME=/opt/cargo
  curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
    sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$RUST_VERSION"
  # The job uses the toolchain itself, since rustup's proxy needs a home.
  ln -s "$(/opt/cargo/bin/rustc --print sysroot)" /opt/rust
  chmod -R a+rX /opt/rustup
fi
