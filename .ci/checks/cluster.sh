#!/usr/bin/env bash
# Three real Ignite nodes: the commands and two servers as a user has them, the store's and the graph's tests through two
# instances, and last a node killed under writes, then the quorum.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"
cairn=$root/bin/cairn
export CAIRN_JAVA_OPTIONS=-XX:TieredStopAtLevel=1

# The cluster stops its nodes when it is stopped. The ports lie below those that the system hands out.
others=()
trap 'kill "${others[@]}" 2>/dev/null || true; stop_server; wait; rm -rf "$work"' EXIT
start_server 'is ready' "$cairn" cluster --data nodes --port 23800
config=(--config nodes/cairn.properties)
nodes=$(sed -n 's/^cairn.ignite.nodes=//p' nodes/cairn.properties)

# A graph goes from a folder to the cluster by export and load, and back by backup and restore.
"$cairn" query --data local "g.addV('person').property('name','Ada').as('a').addV('person').addE('knows').from('a')" >/dev/null
"$cairn" export --data local graph.json
"$cairn" load "${config[@]}" graph.json
expect '3 of 3' "$("$cairn" stats "${config[@]}")"
"$cairn" backup "${config[@]}" backups
"$cairn" restore --data back backups
expect 'Checked 2 vertices and 1 edges' "$("$cairn" verify --data back)"

# Two servers share the graph and its users.
for name in one two; do
  "$cairn" serve "${config[@]}" --data "$name" --port 0 >"$name.log" 2>&1 &
  others+=($!)
done
address_of() {
  local deadline=$((SECONDS + 120))
  until grep -q 'Web page' "$1.log"; do
    ((SECONDS < deadline)) || fail "The server did not start: $(cat "$1.log")"
    sleep 0.2
  done
  sed -n 's#.*ws://\(localhost:[0-9]*\)/.*#\1#p' "$1.log"
}
one=$(address_of one)
two=$(address_of two)
expect Ada "$(ask "http://$two" "g.V().values('name')")"
ask "http://$one" "g.addV('city').property('name','Turin')" >/dev/null
expect Turin "$(ask "http://$two" "g.V().hasLabel('city').values('name')")"
echo a-long-password | "$cairn" user add "${config[@]}" --data one --role admin ada
expect Turin "$(ask "http://ada:a-long-password@$two" "g.V().hasLabel('city').values('name')")"
sleep 1
! ask "http://$one" 'g.V()' >/dev/null 2>&1 || fail 'A server let someone in without a login.'
kill "${others[@]}"

# NodeFailureTest leaves no quorum. It has a run of its own, after the rest.
tests() {
  (cd "$root" && timeout 900 "${maven[@]}" -pl ignite -am test -Dcairn.test.nodes="$nodes" "$@")
}
tests -Dcairn.seeds=1
tests -Dtest=NodeFailureTest -Dcairn.test.victims="$(<nodes/node-1/pid),$(<nodes/node-2/pid)"
