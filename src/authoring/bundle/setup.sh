#!/bin/sh
# Installs the compilers that the assignment needs, on a Debian or Ubuntu grading image.
set -eu
# shellcheck disable=SC2034 # Python comes from a package, and needs no folder.
tools=${GRETEL_TOOLS:-/opt}
export DEBIAN_FRONTEND=noninteractive

fail() { echo "setup.sh: $1" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }
apt_update() { [ "${updated:-}" ] || apt-get update; updated=yes; }
apt_install() { apt_update; apt-get install -y --no-install-recommends "$@"; }

has make || apt_install make

{{languages}}