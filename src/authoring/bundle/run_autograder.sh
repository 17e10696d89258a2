#!/bin/sh
# Gradescope copies this file from source/ to the folder above it.
cd "$(dirname "$0")" || exit 3
[ -d source ] || cd .. || exit 3
exec sh source/run job gradescope source/assignment submission --results results/results.json
