#!/bin/sh
# Starts the bundle's gretel, on the libraries that came with it if there are any.
here=$(dirname "$0")
# What setup.sh installed comes before the image's own compilers, which were too old.
tools=${GRETEL_TOOLS:-/opt}
export PATH="$tools/rust/bin:$tools/jdk/bin:$PATH"
umask 022
chmod +x "$here/gretel"
if [ -f "$here/lib/loader" ]; then
  chmod +x "$here/lib/loader"
  exec "$here/lib/loader" --library-path "$here/lib" "$here/gretel" "$@"
fi
exec "$here/gretel" "$@"
