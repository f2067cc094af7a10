#!/usr/bin/env bash
# The launcher's class-data archive, from an installation that cannot be written: made, used, renewed, and done without.
# With a number, it also prints the median of so many starts of each kind, with the archive and without.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"
trap 'chmod -R u+w "$work"; finish' EXIT

CAIRN_CACHE=off "$root/bin/cairn" --version >/dev/null
mkdir -p cairn/bin
cp "$root/bin/cairn" cairn/bin
cp -R "$root/cli/target/lib" cairn/lib
cp "$root/cli/target/cairn-cli.jar" cairn/lib
chmod -R a-w cairn
installed=$(ls -lR cairn)
cairn=$work/cairn/bin/cairn
export CAIRN_CACHE=$work/cache

is_prepared() {
  compgen -G 'cache/*/ready' >/dev/null && ! compgen -G 'cache/*/scratch' >/dev/null
}

# counts_from SOURCE: the query answers, and its command's class comes from there.
counts_from() {
  [[ $(CAIRN_JAVA_OPTIONS=-Xlog:class+load:file=classes.txt "$cairn" query --data data 'g.V().count()' 2>&1) == 1 ]] ||
    fail "The query did not print just its count."
  expect "$1" "$(grep 'cli.QueryCommand ' classes.txt)"
  ! grep -m1 -E 'org.codehaus.groovy|org.antlr' classes.txt || fail "A query loads what it does not need."
}

# median WHAT COMMAND...
median() {
  local TIMEFORMAT=%R cache
  for cache in "$CAIRN_CACHE" off; do
    [[ $cache == off ]] && printf '%s, without the archive: ' "$1" || printf '%s, with the archive: ' "$1"
    for _ in $(seq "$rounds"); do { time CAIRN_CACHE=$cache "${@:2}" >/dev/null 2>&1; } 2>&1; done |
      sort -n | sed -n "$(((rounds + 1) / 2))s/\$/ s/p"
  done
}

# A program can use the launcher's archive if its class path starts as the launcher's does.
first_query() {
  local lib=$work/cairn/lib ready=("$CAIRN_CACHE"/*/ready) options=(-Xshare:auto)
  [[ ! -d $ready ]] || options=(-Xshare:on "-XX:SharedArchiveFile=$ready/classes.jsa" "-Djava.library.path=$ready")
  java "${options[@]}" -cp "$(printf '%s:' "$lib/cairn-cli.jar" "$lib"/jansi-*.jar "$lib"/*.jar)." FirstQuery
}

"$cairn" query --data data "g.addV('a').property('n', 1)" >/dev/null
eventually "the archive is made" is_prepared
counts_from 'shared objects file'

if rounds=${1:-} && [[ -n $rounds ]]; then
  echo 'g.V().count().next()' >count.groovy
  median 'query on a folder' "$cairn" query --data data 'g.V().count()'
  median 'console on a folder' "$cairn" console --data data -e count.groovy
  cat >FirstQuery.java <<'JAVA'
class FirstQuery {
    public static void main(String[] arguments) {
        try (var graph = io.cairngraph.CairnGraph.open(java.nio.file.Path.of("data"))) {
            System.out.println(graph.traversal().V().out().out().out().count().next());
        }
    }
}
JAVA
  javac -cp 'cairn/lib/*' FirstQuery.java
  median 'a program that opens and asks' first_query
  start_server 'Web page' "$cairn" serve --data data --port 0
  median 'query on a server' "$cairn" query --server "localhost:$(port_in server.log)" 'g.V().count()'
  stop_server
else
  CAIRN_CACHE=$work/count.txt/none && touch count.txt && counts_from cairn-cli.jar
  CAIRN_CACHE=$work/cache
  [[ $(ls -lR cairn) == "$installed" ]] || fail "The installation was changed."

  # An upgrade may bring jars that are older than the archive.
  first=$(ls cache)
  touch -t 202001010000 cairn/lib/cairn-cli.jar
  "$cairn" --prepare
  [[ $(ls cache) != *"$first"* ]] || fail "The outdated archive is still there."
  counts_from 'shared objects file'
fi
echo "Start-up: ok ($SECONDS s)"
