#!/usr/bin/env bash
# Real drivers of both lines against "cairn serve", the examples of docs/clients.md racing each other, and SIGTERM.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server" 2>/dev/null; wait; rm -rf "$work"' EXIT
cd "$work"
cairn=$root/bin/cairn

npm install --silent --no-audit --no-fund --prefix "$work" gremlin@3.8.2 gremlin37@npm:gremlin@3.7.4
cat >pom.xml <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>check</groupId><artifactId>old-driver</artifactId><version>0</version>
  <dependencies><dependency>
    <groupId>org.apache.tinkerpop</groupId><artifactId>gremlin-driver</artifactId><version>3.7.3</version>
  </dependency></dependencies>
</project>
POM
mvn -B -ntp -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DoutputDirectory=old

"$cairn" --version
"$cairn" serve --data data --port 0 2>server.log &
server=$!
until grep -qs Drivers server.log; do
  kill -0 "$server" || { cat server.log; exit 1; }
  sleep 0.2
done
port=$(sed -n 's#.*ws://localhost:\([0-9]*\)/.*#\1#p' server.log)

cp "$root/.ci/checks/drivers/both-lines.test.mjs" .
CAIRN_PORT=$port timeout 120 node --test both-lines.test.mjs
timeout 120 java -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -cp 'old/*' "$root/.ci/checks/drivers/OldLine.java" "$port"

example() {
  sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$root/docs/clients.md" | sed "1d;\$d;s/8182/$port/"
}
example js >visits.mjs
example java >Visits.java
clients=()
timeout 120 java -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -cp 'old/*' Visits.java &
clients+=($!)
timeout 120 java -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -cp "$root/cli/target/lib/*" Visits.java &
clients+=($!)
for _ in 1 2 3 4 5 6; do
  timeout 120 node visits.mjs &
  clients+=($!)
done
for client in "${clients[@]}"; do wait "$client"; done

kill -TERM "$server"
wait "$server" || true
server=
[[ ! -e data/server/address ]] || { echo "The server did not close cleanly."; exit 1; }
visits=$("$cairn" query --data data "g.V('home').values('visits')")
[[ $visits == 8 ]] || { echo "8 clients counted $visits visits."; exit 1; }
echo "Drivers: ok"
