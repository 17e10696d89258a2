#!/bin/sh
# Installs the compilers that the assignment needs, on a Debian or Ubuntu grading image.
set -eu
# Each is empty if the assignment does not take that language.
JAVA="{{java}}"
OLDEST_RUST="{{oldest_rust}}"
RUST_TO_INSTALL="{{rust}}"

tools=${GRETEL_TOOLS:-/opt}
export PATH="$tools/rust/bin:$PATH" DEBIAN_FRONTEND=noninteractive

fail() { echo "setup.sh: $1" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
apt_update() { [ "${updated:-}" ] || apt-get update; updated=yes; }
apt_install() { apt_update; apt-get install -y --no-install-recommends "$@"; }

# Whether this javac is new enough. Java 8 calls itself 1.8, which counts as 1.
suits_java() {
  release=$("$1" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')
  [ "${release:-0}" -ge "$JAVA" ]
}

suits_rust() {
  minor=$(rustc --version 2>&1 | sed -n 's/^rustc 1\.\([0-9]*\).*/\1/p')
  [ "${minor:-0}" -ge "${OLDEST_RUST#1.}" ]
}

# Each system has only some releases. A newer one will do, since it compiles for the older.
install_java() {
  apt_update
  offered=$(apt-cache pkgnames openjdk- | sed -n 's/^openjdk-\([0-9]*\)-jdk-headless$/\1/p' | sort -n)
  for number in $offered; do
    if [ "$number" -ge "$JAVA" ]; then
      apt_install "openjdk-$number-jdk-headless"
      javac=$(dpkg -L "openjdk-$number-jdk-headless" | grep '/bin/javac$')
      ln -sfn "${javac%/bin/javac}" "$tools/jdk"
      return
    fi
  done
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

has make || apt_install make
if [ "$JAVA" ] && ! suits_java javac; then
  suits_java "$tools/jdk/bin/javac" || install_java
  suits_java "$tools/jdk/bin/javac" || fail "this image offers no JDK $JAVA or later; use a newer one"
fi
if [ "$OLDEST_RUST" ]; then
  has cc || apt_install gcc libc6-dev
  suits_rust || install_rust
  suits_rust || fail "Rust $OLDEST_RUST or later could not be installed"
fi
