#!/usr/bin/env bash
# The drop-in, unpacked over a stock Gremlin Server: as a Cairn server, and as one graph under Groovy.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"

"$root/bin/cairn" --version
if [[ $root/cli/target/cairn-cli.jar -nt $root/cli/target/cairn-plugin.jar ]]; then
  (cd "$root" && "${maven[@]}" -pl cli -am -Dmaven.test.skip=true package)
fi
libraries stock "$(dependency org.apache.tinkerpop gremlin-server 3.8.1)$(dependency org.slf4j slf4j-simple 1.7.25)"
mv stock/lib .
tar -xzf "$root"/cli/target/cairn-plugin-*.tar.gz
port=$(free_ports 1)
address=http://localhost:$port

# With the class path of gremlin-server.sh, which is not in Maven Central.
start_stock() {
  sed -i "s/8182/$port/" "$1"
  start_server 'Channel started' java -cp 'conf:lib/*:ext/cairn/plugin/*' org.apache.tinkerpop.gremlin.server.GremlinServer "$1"
}

start_stock conf/gremlin-server-cairn.yaml
ask "$address" "g.addV('person').property('name','Ada').as('a').addV('person').addE('knows').to('a')" >/dev/null
for format in graphml neptune-csv graphson; do
  ask "$address" "g.call('cairn.export',[path:'$format',format:'$format'])" >/dev/null
done
ask "$address" "g.V().drop()" >/dev/null
ask "$address" "g.call('cairn.load',[files:['neptune-csv']])" >/dev/null
expect '==>Ada' "$(ask "$address" "g.V().out('knows').values('name')")"
expect '==>2' "$(ask "$address" "g.call('cairn.algo.pageRank').count()")"
ask "$address" "g.call('cairn.index.create',[type:'text',label:'person',keys:['name'],analyzer:'chinese',name:'names'])" >/dev/null
expect '==>Ada' "$(ask "$address" "g.call('cairn.search.text',[index:'names',query:'ad*',syntax:true]).select('element').values('name')")"
expect 'Groovy is not available' "$(ask "$address" '1+1' 2>&1)"
check_page "$address/ui/"
stop_server

echo 'def globals = [g: graph.traversal()]' >globals.groovy
cat >groovy.yaml <<YAML
host: localhost
port: 8182
channelizer: org.apache.tinkerpop.gremlin.server.channel.HttpChannelizer
graphs: {graph: conf/cairn.properties}
scriptEngines: {gremlin-groovy: {plugins: {
  io.cairngraph.server.CairnGremlinPlugin: {},
  org.apache.tinkerpop.gremlin.jsr223.ScriptFileGremlinPlugin: {files: [globals.groovy]}}}}
YAML
start_stock groovy.yaml
expect '==>true Ada' "$(ask "$address" "[graph instanceof CairnGraph, g.V().values('name').next()].join(' ')")"
stop_server
echo "Stock server: ok ($SECONDS s)"
