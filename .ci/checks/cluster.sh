#!/usr/bin/env bash
# Three real Ignite nodes: the commands and two servers as a user has them, the store's and the graph's tests through two
# instances, nodes stalled and one killed under writes, then the quorum. Last, one node with a login and TLS.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"
cairn=$root/bin/cairn
export CAIRN_JAVA_OPTIONS=-XX:TieredStopAtLevel=1

# says PART COMMAND...: whether its output has that part, whatever its exit status.
says() {
  [[ $("${@:2}" 2>&1) == *"$1"* ]]
}

# The cluster stops its nodes when it is stopped.
start_server 'is ready' "$cairn" cluster --data nodes --port "$(free_ports 9)"
echo cairn.ignite.timeoutSeconds=180 >>nodes/cairn.properties
config=(--config nodes/cairn.properties)
nodes=$(sed -n 's/^cairn.ignite.nodes=//p' nodes/cairn.properties)

# A graph goes from a folder to the cluster by export and load, and back by backup and restore.
"$cairn" query --data local "g.addV('person').property('name','Ada').as('a').addV('person').addE('knows').from('a')" >/dev/null
"$cairn" export --data local graph.json
"$cairn" load "${config[@]}" graph.json
"$cairn" backup "${config[@]}" backups
"$cairn" restore --data back backups
expect 'Checked 2 vertices and 1 edges' "$("$cairn" verify --data back)"

# Two servers share the graph, its users and an archive.
others=()
for name in one two; do
  "$cairn" serve "${config[@]}" --data "$name" --port 0 --set cairn.archive=archive >"$name.log" 2>&1 &
  others+=($!)
done
eventually 'one server has started' has_logged "${others[0]}" one.log 'Web page'
eventually 'the other has started' has_logged "${others[1]}" two.log 'Web page'
one=localhost:$(port_in one.log)
two=localhost:$(port_in two.log)
expect Ada "$(ask "http://$two" "g.V().values('name')")"
ask "http://$one" "g.addV('city').property('name','Turin')" >/dev/null
expect Turin "$(ask "http://$two" "g.V().hasLabel('city').values('name')")"
cities="g.call('cairn.search.text', [index:'cities', query:'turin rome']).select('element').values('name')"
ask "http://$one" "g.call('cairn.index.create', [type:'text', label:'city', keys:['name'], name:'cities'])" >/dev/null
expect Turin "$(ask "http://$two" "$cities")"
printf '~id,~label,name\nrome,city,Rome\n' >cities.csv
"$cairn" load "${config[@]}" cities.csv
expect Rome "$(ask "http://$two" "$cities")"
before_mistake=$(date -u +%FT%T.%NZ)
ask "http://$one" "g.V('rome').drop()" >/dev/null
echo a-long-password | "$cairn" user add "${config[@]}" --data one --role admin ada
for address in "$one" "$two"; do
  eventually "$address asks for a login" says 'Log in first' ask "http://$address" 'g.V()'
  expect Turin "$(ask "http://ada:a-long-password@$address" "g.V().hasLabel('city').values('name')")"
done
kill "${others[@]}"
wait "${others[@]}" || true
"$cairn" restore --data undone --until "$before_mistake" archive
expect Rome "$("$cairn" query --data undone "$cities")"
# This backup builds on the first.
"$cairn" backup "${config[@]}" backups
"$cairn" restore "${config[@]}" --from default --space copy backups
expect Turin "$("$cairn" query "${config[@]}" --space copy "$cities")"

# tests CLASS OPTION...: Maven passes if it finds no tests at all, so the class is one that must have run.
tests() {
  local report=$root/ignite/target/surefire-reports/$1.txt
  rm -f "$report"
  (cd "$root" && timeout 1800 "${maven[@]}" -pl ignite -am test -Dcairn.test.nodes="$nodes" "${@:2}")
  expect 'Skipped: 0' "$(<"$report")"
}
tests io.cairngraph.HermitageTest -Dcairn.seeds=1

# This stalls the log's primary and the founders' leader, which the cluster starts again. It ends by leaving no quorum.
tests io.cairngraph.ignite.NodeFailureTest -Dtest=NodeFailureTest \
  -Dcairn.test.victims="$work/nodes/node-1,$work/nodes/node-2,$work/nodes/node-3"
stop_server

# The page's own commands make the certificate and the settings.
export CLUSTER_SECRET='a "long" $ecret'
PATH=${JAVA_HOME:+$JAVA_HOME/bin:}$PATH
example cluster sh | grep '^keytool' | bash -e 2>/dev/null
address=${nodes%%,*}
{
  example cluster properties | sed "s#/etc/cairn/#$work/#"
  printf '%s\n' cairn.store=ignite cairn.ignite.{nodes="$address",replicas=1,partitions=1,timeoutSeconds=180}
} >secure.properties
start_server 'is in the cluster' \
  "$cairn" cluster node --config secure.properties --data nodes/secure --address "$address" --heap 1024 --cache 256
expect 42 "$("$cairn" query --config secure.properties "g.addV().property('n',42).values('n')")"
says 'refuses this login' "$cairn" stats --config secure.properties --set cairn.ignite.password=wrong ||
  fail 'A wrong password was not refused.'
grep -v keyStore secure.properties >no-certificate.properties
says certificates "$cairn" stats --config no-certificate.properties --set cairn.ignite.timeoutSeconds=5 ||
  fail 'A client with no certificate was not refused.'
