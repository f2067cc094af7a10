#!/usr/bin/env bash
# The web page in Chromium, against "cairn demo". SCREENSHOTS=FOLDER keeps pictures of it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"
export CAIRN=$root/bin/cairn

if ! command -v "${CHROMIUM:=chromium}" >/dev/null; then
  apt=(env DEBIAN_FRONTEND=noninteractive apt-get)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update -qq
  "${apt[@]}" install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
npm install --silent --no-audit --no-fund --prefix "$work" playwright-core@1.64.1 prettier@3.10.3
(cd "$root" && "$work/node_modules/.bin/prettier" --print-width 120 --log-level warn --check \
  server-plugin/src/main/resources/io/cairngraph/server/ui/*.{js,css,html} .ci/checks/web-page)

start_demo "$CAIRN"
cp "$root"/.ci/checks/web-page/*.mjs .
CHROMIUM=$(command -v "$CHROMIUM") CAIRN_PAGE=$page CAIRN_DATA=$work/data timeout 600 node --test --test-reporter=spec page.test.mjs
echo "Web page: ok ($SECONDS s)"
