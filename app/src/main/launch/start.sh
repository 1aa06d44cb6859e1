# shellcheck shell=bash
# Starts Java, with a class-data archive as its start-up cache once there is one. Needs JAVA_HOME, and
# this file's folder in $launch. In each function, $1 is the folder of preflab.jar.

# Sets $cache to the file for this Java and these jars, in PREFLAB_CACHE or else the folder $2.
# Java would only pass over a cache that does not fit; with another name, a new one is made.
choose_cache() {
  local sum
  cache=
  [[ ${PREFLAB_CACHE:-} == off ]] && return
  sum=$(cksum "$JAVA_HOME/release" "$1/preflab.jar" "$1"/lib/preflab-*.jar | cksum)
  cache=${PREFLAB_CACHE:-$2}/start-${sum%% *}.jsa
  [[ $cache == /* ]] || cache=$PWD/$cache
}

# Records a rehearsal and builds $cache from it. Any failure leaves no cache, and says nothing.
make_cache() {
  [[ -n $cache ]] || return 0
  local work=$cache.making java=(nice "$JAVA_HOME/bin/java" "@$launch/jvm.options")
  (
    mkdir -p "${cache%/*}" || exit
    # What was killed halfway, or has failed, is tried again after an hour.
    find "${cache%/*}" -maxdepth 1 \( -name 'start-*.jsa.making' -mmin +60 -o -name 'start-*.jsa' -mtime +30 \) -exec rm -rf {} +
    mkdir "$work" && cd "$work" &&
      "${java[@]}" -XX:DumpLoadedClassList=classes --add-exports=java.base/jdk.internal.module=ALL-UNNAMED \
        --enable-native-access=ALL-UNNAMED -XX:TieredStopAtLevel=1 -cp "$1/preflab.jar" dev.preflab.app.Rehearsal &&
      "${java[@]}" -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=made -cp "$1/preflab.jar" &&
      mv made "$cache" && cd .. && rm -rf "$work"
  ) </dev/null >/dev/null 2>&1 || true
}

# Becomes the program. $2 is the default folder for the cache, and the rest are its arguments.
start() {
  local options=("@$launch/jvm.options") pages=/sys/kernel/mm/transparent_hugepage/enabled
  choose_cache "$1" "$2"
  if [[ ! -r $cache ]]; then
    # This call goes without, rather than wait.
    (make_cache "$1" &) </dev/null >/dev/null 2>&1
  elif [[ ! "${PREFLAB_JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" =~ -Xshare|Shared|AOT ]]; then
    options+=("-XX:SharedArchiveFile=$cache")
  fi
  # Huge pages halve the time to load large data. Java warns if the system does not offer them.
  [[ -r $pages && $(<$pages) == *"[madvise]"* ]] && options+=(-XX:+UseTransparentHugePages)
  # shellcheck disable=SC2086 # PREFLAB_JAVA_OPTS holds several options.
  exec "$JAVA_HOME/bin/java" "${options[@]}" ${PREFLAB_JAVA_OPTS:-} -jar "$1/preflab.jar" "${@:3}"
}
