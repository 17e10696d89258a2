OLDEST_PYTHON="{{oldest}}"

# The smallest of Debian's packages lacks most of the standard library.
suits_python() {
  python3 -c "import decimal, sys; sys.exit(sys.version_info < (3, ${OLDEST_PYTHON#3.}))" 2>/dev/null
}

suits_python || apt_install python3
suits_python || fail "this image offers no Python $OLDEST_PYTHON or later; use a newer one"
