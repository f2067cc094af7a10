# What the checks share. It moves to a scratch folder, and leaves neither the folder nor a server behind.
work=$(mktemp -d)
server=
maven=(mvn -B -ntp -q -Dstyle.color=never)
trap 'stop_server; rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "$1" >&2
  exit 1
}

# start_server PATTERN COMMAND...: returns once server.log matches.
start_server() {
  local deadline=$((SECONDS + 600))
  : >server.log
  "${@:2}" >>server.log 2>&1 &
  server=$!
  until grep -q "$1" server.log; do
    kill -0 "$server" 2>/dev/null && ((SECONDS < deadline)) || fail "The server did not start: $(cat server.log)"
    sleep 0.2
  done
}

stop_server() {
  [[ -z $server ]] || { kill "$server" 2>/dev/null && wait "$server"; } || true
  server=
}

# start_demo COMMAND...: sets page to the address that the demo prints.
start_demo() {
  rm -rf data
  start_server 'Web page' "$@" demo --data data --port 0
  page=$(awk '/Web page/ { print $3 }' server.log)
}

# expect PART TEXT
expect() {
  [[ $2 == *"$1"* ]] || fail "Expected \"$1\" in: $2"
}

# ask ADDRESS GREMLIN
ask() {
  curl -sS --fail-with-body -H 'Accept: text/plain' -d "{\"gremlin\": \"$2\"}" "$1/gremlin"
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
