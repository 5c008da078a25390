# shellcheck shell=sh
# How Atlas starts on Unix. The launcher of a clone and that of an installed copy both read this file.

fail() {
  printf 'Error: %s\nCause: %s\nNext:  %s\n' "$1" "$2" "$3" >&2
  exit 1
}

is_another() {
  [ "$1" != $$ ] && kill -0 "$1" 2>/dev/null
}

unfit_java() {
  chooser=${ATLAS_JAVA_HOME:+ATLAS_}${java_home:+JAVA_HOME}
  fail "Atlas cannot start." "${chooser:-The PATH} leads to $1" "install Java 17 or later, or set ATLAS_JAVA_HOME to it"
}

# The option came with 17. Asking takes a moment, so it is done only before a build and for a Java not seen before.
require_java() {
  "$java" --enable-native-access=ALL-UNNAMED -version >/dev/null 2>&1 ||
    unfit_java "$java, which is older than 17 or broken: $("$java" -version 2>&1 | grep -m 1 -v 'Picked up')"
}

# JAVA_HOME often belongs to the project at hand, which may need an older Java than Atlas does.
java_home=${ATLAS_JAVA_HOME:-${JAVA_HOME:-}}
java=$(command -v "${java_home:+$java_home/bin/}java") || unfit_java "no ${java_home:+$java_home/bin/}java."

# Java takes the encoding of file names and arguments from the locale.
locale=${LC_ALL:-}
export LC_ALL=C.UTF-8

# Classes that were parsed once load several times faster. Their archive fits one Java and one jar in one place.
find_classes() {
  fit=$(printf %s "$jar" | cat - "$java" 2>/dev/null | cksum)
  beside=${jar%/*}/classes-${fit%% *}.jsa
  cache=${ATLAS_HOME:+$ATLAS_HOME/cache}
  cached=${cache:-${XDG_CACHE_HOME:-${HOME:-}/.cache}/atlas}/classes/${fit%% *}.jsa
  # shellcheck disable=SC3013
  for classes in "$beside" "$cached"; do
    [ ! -e "$classes" ] || [ "$jar" -nt "$classes" ] || return 0
  done
  [ ! -w "${jar%/*}" ] || classes=$beside
  return 1
}

# An empty archive says that this Java cannot record one. A draft is named for the process that is recording it.
record_classes() (
  for draft in "$classes".[0-9]*; do
    ! is_another "${draft##*.}" && rm -rf "$draft" 2>/dev/null || exit 0
  done
  draft=$classes.$$
  mkdir -p "$draft" 2>/dev/null || exit 0
  trap 'rm -rf "$draft"' EXIT
  trap 'exit 130' HUP INT TERM
  [ ! -t 2 ] || echo "Preparing Atlas for this Java (once)." >&2
  "$java" "@$options" -XX:ArchiveClassesAtExit="$draft/jsa" -cp "$jar" atlas.cli.WarmUp "$draft/warm-up" \
    >"${classes%/*}/warm-up.log" 2>&1 </dev/null || rm -f "$draft/jsa"
  # The jar's own time, which after unpacking may lie in the future.
  touch -r "$jar" "$draft/jsa"
  mv -f "$draft/jsa" "$classes"
)

# start LAUNCHER JAR OPTIONS [ARGUMENT...]
start() {
  launcher=$1 jar=$2 options=$3
  shift 3
  if ! find_classes; then
    require_java
    case ${1:-} in
      # A host waits only a few seconds, and an installed copy records its own.
      hook | mcp | install) ;;
      *) record_classes ;;
    esac
  fi
  [ -s "$classes" ] || classes=

  columns=0
  if [ -t 0 ] && [ -t 1 ]; then
    columns=$(stty size 2>/dev/null) || true
    columns=${columns#* }
    [ "${columns:-0}" -gt 0 ] || columns=80
  fi

  exec "$java" "@$options" ${classes:+"-XX:SharedArchiveFile=$classes"} -Datlas.columns="$columns" \
    -Datlas.locale="$locale" -Datlas.launcher="$launcher" -jar "$jar" "$@"
}
