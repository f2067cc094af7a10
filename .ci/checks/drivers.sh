#!/usr/bin/env bash
# Real drivers of the 3.5 to 3.8 lines against "cairn serve", the examples of docs/clients.md racing each other, and SIGTERM.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"
cairn=$root/bin/cairn
java=(timeout 600 java -XX:TieredStopAtLevel=1 -Dorg.slf4j.simpleLogger.defaultLogLevel=warn)

install_node_packages
old=(3.5.8 3.6.8 3.7.3)
for version in "${old[@]}"; do libraries "java-$version" "$(dependency org.apache.tinkerpop gremlin-driver "$version")"; done

start_server 'Web page' "$cairn" serve --data data --port 0
port=$(port_in server.log)

cp "$root/.ci/checks/drivers/every-line.test.mjs" .
CAIRN_PORT=$port timeout 600 node --test --test-reporter=spec every-line.test.mjs
for version in "${old[@]}"; do "${java[@]}" -cp "java-$version/lib/*" "$root/.ci/checks/drivers/OldLine.java" "$port"; done

example clients js | sed "s/8182/$port/" >visits.mjs
example clients java | sed "s/8182/$port/" >Visits.java
clients=()
for libraries in java-3.7.3/lib "$root/cli/target/lib"; do
  "${java[@]}" -cp "$libraries/*" Visits.java &
  clients+=($!)
done
for _ in 1 2 3 4 5 6; do
  timeout 600 node visits.mjs &
  clients+=($!)
done
for client in "${clients[@]}"; do wait "$client"; done

stop_server
[[ ! -e data/server/address ]] || fail "The server did not close cleanly."
visits=$("$cairn" query --data data "g.V('home').values('visits')")
[[ $visits == 8 ]] || fail "8 clients counted $visits visits."
echo "Drivers: ok ($SECONDS s)"
