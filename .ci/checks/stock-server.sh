#!/usr/bin/env bash
# The plain jars on the libraries of a stock Gremlin Server: as a Cairn server, and as one graph under Groovy.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server" 2>/dev/null; wait; rm -rf "$work"' EXIT
cd "$work"

"$root/bin/cairn" --version
cat >pom.xml <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>check</groupId><artifactId>stock-server</artifactId><version>0</version>
  <dependencies><dependency>
    <groupId>org.apache.tinkerpop</groupId><artifactId>gremlin-server</artifactId><version>3.8.1</version>
  </dependency></dependencies>
</project>
POM
mvn -B -ntp -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DoutputDirectory=lib
rm lib/caffeine-*.jar
cp "$root"/cli/target/lib/{cairn-provider,cairn-server-plugin,rocksdbjni,caffeine}-*.jar lib
cp -r "$root/conf" .
port=$(node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log('' + s.address().port); s.close(); })")

ask() {
  curl -s "localhost:$port" -H 'Accept: text/plain' -d "{\"gremlin\": \"$1\"}"
}
start() {
  sed "s/8182/$port/" "$1" >server.yaml
  java -cp 'lib/*' org.apache.tinkerpop.gremlin.server.GremlinServer server.yaml >server.log 2>&1 &
  server=$!
  until ask 'g.inject(1)' >/dev/null; do
    kill -0 "$server" || { cat server.log; exit 1; }
    sleep 0.2
  done
}
stop() {
  kill "$server"
  wait "$server" || true
  server=
}
expect() {
  local answer
  answer=$(ask "$1")
  [[ $answer == *"$2"* ]] || { echo "$1 gave: $answer"; exit 1; }
}

start conf/gremlin-server-cairn.yaml
expect "g.addV('person').property('name', 'ann').label()" '==>person'
expect '1+1' 'Groovy is not available'
stop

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
start groovy.yaml
expect "[graph instanceof CairnGraph, g.V().values('name').next()].join(' ')" '==>true ann'
stop
echo "Stock server: ok"
