# What the checks share. It moves to a scratch folder, and leaves neither the folder nor a server behind.
work=$(mktemp -d)
server=
maven=(mvn -B -ntp -q -Dstyle.color=never)
trap finish EXIT
cd "$work"
unset CAIRN_USER CAIRN_PASSWORD
export no_proxy=localhost,127.0.0.1${no_proxy:+,$no_proxy}

finish() {
  local status=$? job
  ((status == 0)) || tail -n 40 "$work"/*.log >&2 || true
  for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
  wait
  rm -rf "$work"
}

fail() {
  echo "$1" >&2
  exit 1
}

# eventually WHAT COMMAND...: repeats the command until it succeeds.
eventually() {
  local deadline=$((SECONDS + 900))
  until "${@:2}"; do
    ((SECONDS < deadline)) || fail "Gave up waiting until $1."
    sleep 0.2
  done
}

# has_logged PROCESS LOG PATTERN: ends the check if the process has ended without it.
has_logged() {
  grep -qs "$3" "$2" && return
  kill -0 "$1" 2>/dev/null || fail "The server did not start."
  return 1
}

# start_server PATTERN COMMAND...: returns once server.log matches.
start_server() {
  : >server.log
  "${@:2}" >>server.log 2>&1 &
  server=$!
  eventually "the server has started" has_logged "$server" server.log "$1"
}

# port_in LOG: the port that "cairn serve" printed.
port_in() {
  sed -n 's#.*ws://localhost:\([0-9]*\)/.*#\1#p' "$1"
}

# free_ports COUNT: the first of so many free ports in a row, below those that the system hands out by itself.
free_ports() {
  node --input-type=module -e '
    import { once } from "node:events";
    import { createServer } from "node:net";
    for (let tries = 0; tries < 100; tries++) {
      const first = 20000 + Math.floor(Math.random() * 10000);
      const listen = (_, offset) => once(createServer().listen(first + offset, "127.0.0.1"), "listening");
      const outcomes = await Promise.allSettled(Array.from({ length: Number(process.argv[1]) }, listen));
      if (outcomes.every(({ status }) => status === "fulfilled")) {
        console.log(String(first));
        process.exit(0);
      }
    }
    process.exit(1);' "$1"
}

install_node_packages() {
  cp "$root"/.ci/checks/package{,-lock}.json .
  npm ci --loglevel=error --no-audit --no-fund --no-update-notifier --ignore-scripts --fetch-retries=5
}

stop_server() {
  [[ -z $server ]] || { kill "$server" 2>/dev/null && wait "$server"; } || true
  server=
}

# start_demo COMMAND...: sets page to the address that the demo prints.
start_demo() {
  rm -rf data
  start_server 'Web page' "$@" demo --data data --port 0 --set cairn.server.queryTime=10m
  page=$(awk '/Web page/ { print $3 }' server.log)
}

# expect PART TEXT
expect() {
  [[ $2 == *"$1"* ]] || fail "Expected \"$1\" in: $2"
}

# ask ADDRESS GREMLIN
ask() {
  curl -sS --max-time 300 --fail-with-body -H 'Accept: text/plain' -d "{\"gremlin\": \"$2\"}" "$1/gremlin"
}

# The page, and every file that it names.
check_page() {
  local files file
  files=$(curl -fsS "$1" | grep -oE '(src|href)="[^"]+' | cut -d'"' -f2)
  for file in $files; do curl -fsS -o /dev/null "$1$file"; done
}

# example PAGE LANGUAGE: the code blocks of that language in docs/PAGE.md.
example() {
  sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/p" "$root/docs/$1.md" | sed '/^```/d'
}

# libraries FOLDER DEPENDENCY: a new Maven project with one dependency, whose jars go to FOLDER/lib.
libraries() {
  mkdir -p "$1"
  cat >"$1/pom.xml" <<POM
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>$1</artifactId><version>1</version>
  <dependencies>$2</dependencies>
</project>
POM
  (cd "$1" && "${maven[@]}" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DoutputDirectory=lib)
}

dependency() {
  echo "<dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency>"
}
