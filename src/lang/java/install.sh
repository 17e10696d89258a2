JAVA="{{version}}"

# Whether this javac is new enough. Java 8 calls itself 1.8, which counts as 1.
suits_java() {
  release=$("$1" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')
  [ "${release:-0}" -ge "$JAVA" ]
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

if ! suits_java javac; then
  suits_java "$tools/jdk/bin/javac" || install_java
  suits_java "$tools/jdk/bin/javac" || fail "this image offers no JDK $JAVA or later; use a newer one"
fi
