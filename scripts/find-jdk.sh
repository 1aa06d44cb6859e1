# shellcheck shell=bash
# Sets JAVA_HOME to a JDK 25 or later, or says how to get one and exits.
. "${BASH_SOURCE[0]%/*}/../app/src/main/launch/find-java.sh"
find_java javac
