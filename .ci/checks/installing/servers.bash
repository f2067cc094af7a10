# For checks that start a server: works in a scratch folder, and leaves neither the folder nor the server behind.
work=$(mktemp -d)
server=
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
