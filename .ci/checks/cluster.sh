#!/usr/bin/env bash
# Three real Ignite nodes: the commands and two servers as a user has them, the store's and the graph's tests through two
# instances, and last a node killed under writes, then the quorum.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"
cairn=$root/bin/cairn
export CAIRN_JAVA_OPTIONS=-XX:TieredStopAtLevel=1

# The cluster stops its nodes when it is stopped.
start_server 'is ready' "$cairn" cluster --data nodes --port "$(free_ports 9)"
config=(--config nodes/cairn.properties)
nodes=$(sed -n 's/^cairn.ignite.nodes=//p' nodes/cairn.properties)

# A graph goes from a folder to the cluster by export and load, and back by backup and restore.
"$cairn" query --data local "g.addV('person').property('name','Ada').as('a').addV('person').addE('knows').from('a')" >/dev/null
"$cairn" export --data local graph.json
"$cairn" load "${config[@]}" graph.json
is_replicated() { [[ $("$cairn" stats "${config[@]}") == *'3 of 3'* ]]; }
eventually 'a partition has three healthy replicas' is_replicated
"$cairn" backup "${config[@]}" backups
"$cairn" restore --data back backups
expect 'Checked 2 vertices and 1 edges' "$("$cairn" verify --data back)"

# Two servers share the graph and its users.
others=()
for name in one two; do
  "$cairn" serve "${config[@]}" --data "$name" --port 0 >"$name.log" 2>&1 &
  others+=($!)
done
eventually 'one server has started' has_logged "${others[0]}" one.log 'Web page'
eventually 'the other has started' has_logged "${others[1]}" two.log 'Web page'
one=localhost:$(port_in one.log)
two=localhost:$(port_in two.log)
expect Ada "$(ask "http://$two" "g.V().values('name')")"
ask "http://$one" "g.addV('city').property('name','Turin')" >/dev/null
expect Turin "$(ask "http://$two" "g.V().hasLabel('city').values('name')")"
echo a-long-password | "$cairn" user add "${config[@]}" --data one --role admin ada
asks_for_login() { [[ $(ask "http://$1" 'g.V()' 2>&1) == *'Log in first'* ]]; }
for address in "$one" "$two"; do
  eventually "$address asks for a login" asks_for_login "$address"
  expect Turin "$(ask "http://ada:a-long-password@$address" "g.V().hasLabel('city').values('name')")"
done
kill "${others[@]}"
wait "${others[@]}" || true

# NodeFailureTest leaves no quorum. It has a run of its own, after the rest.
tests() {
  (cd "$root" && timeout 1800 "${maven[@]}" -pl ignite -am test -Dcairn.test.nodes="$nodes" "$@")
}
tests -Dcairn.seeds=1
tests -Dtest=NodeFailureTest -Dcairn.test.victims="$(<nodes/node-1/pid),$(<nodes/node-2/pid)"
