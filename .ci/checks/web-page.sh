#!/usr/bin/env bash
# The web page in Chromium and in Firefox, each against a new "cairn demo".
# BROWSERS names the browsers' commands, and SCREENSHOTS=FOLDER keeps pictures of the page.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"
export CAIRN=$root/bin/cairn
read -ra browsers <<<"${BROWSERS:-chromium firefox-esr}"

missing=()
for browser in "${browsers[@]}"; do command -v "$browser" >/dev/null || missing+=("$browser"); done
if ((${#missing[@]})); then
  apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o Acquire::Retries=5 -o DPkg::Lock::Timeout=300)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  # This also fails over a source that is not needed here.
  "${apt[@]}" update -qq || true
  "${apt[@]}" install -y -qq --no-install-recommends "${missing[@]}" fonts-dejavu-core >/dev/null
fi
install_node_packages
(cd "$root" && "$work/node_modules/.bin/prettier" --print-width 120 --log-level warn --check \
  server-plugin/src/main/resources/io/cairngraph/server/ui .ci/checks/web-page)

cp "$root"/.ci/checks/web-page/*.mjs .
for browser in "${browsers[@]}"; do
  start_demo "$CAIRN"
  BROWSER=$(command -v "$browser") CAIRN_PAGE=$page CAIRN_DATA=$work/data timeout 1200 node --test --test-reporter=spec page.test.mjs
  stop_server
  echo "Web page in $browser: ok ($SECONDS s)"
done
