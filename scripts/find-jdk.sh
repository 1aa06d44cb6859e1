# shellcheck shell=bash
# Sets JAVA_HOME to a JDK 25 or later, or says how to get one and exits.

is_new_jdk() {
  [[ -x $1/bin/javac && -r $1/release && $(<"$1/release") =~ JAVA_VERSION=\"([0-9]+) ]] &&
    ((BASH_REMATCH[1] >= 25))
}

find_jdk() {
  local candidate javac
  for candidate in "${JAVA_HOME:-}" /usr/lib/jvm/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home ~/Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home ~/.sdkman/candidates/java/* ~/.jdks/*; do
    if is_new_jdk "$candidate"; then
      export JAVA_HOME=$candidate
      return
    fi
  done
  if javac=$(command -v javac) && javac=$(readlink -f "$javac") && is_new_jdk "${javac%/bin/javac}"; then
    export JAVA_HOME=${javac%/bin/javac}
    return
  fi
  echo "preflab: no JDK 25 found; install one (for example from https://adoptium.net) or set JAVA_HOME to it" >&2
  exit 1
}

find_jdk
