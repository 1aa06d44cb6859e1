# shellcheck shell=bash

is_new_java() {
  [[ -x $1/bin/$2 && -r $1/release && $(<"$1/release") =~ JAVA_VERSION=\"([0-9]+) ]] &&
    ((BASH_REMATCH[1] >= 25))
}

# Sets JAVA_HOME to a Java 25 or later that has this program, or says how to get one and exits.
find_java() {
  local program=$1 candidate
  for candidate in "${JAVA_HOME:-}" /usr/lib/jvm/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home ~/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home ~/.sdkman/candidates/java/* ~/.jdks/*; do
    if is_new_java "$candidate" "$program"; then
      export JAVA_HOME=$candidate
      return
    fi
  done
  if candidate=$(command -v "$program") && candidate=$(readlink -f "$candidate") &&
    is_new_java "${candidate%/bin/*}" "$program"; then
    export JAVA_HOME=${candidate%/bin/*}
    return
  fi
  echo "preflab: no JDK 25 found; install one (for example from https://adoptium.net) or set JAVA_HOME to it" >&2
  exit 1
}
