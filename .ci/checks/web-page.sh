#!/usr/bin/env bash
# The web page in Chromium, against "cairn demo". SCREENSHOTS=FOLDER keeps pictures of it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"
export CAIRN=$root/bin/cairn

if ! command -v "${CHROMIUM:=chromium}" >/dev/null; then
  apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o Acquire::Retries=5 -o DPkg::Lock::Timeout=300)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  # This also fails over a source that is not needed here.
  "${apt[@]}" update -qq || true
  "${apt[@]}" install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
install_node_packages
(cd "$root" && "$work/node_modules/.bin/prettier" --print-width 120 --log-level warn --check \
  server-plugin/src/main/resources/io/cairngraph/server/ui/*.{js,css,html} .ci/checks/web-page)

start_demo "$CAIRN"
cp "$root"/.ci/checks/web-page/*.mjs .
CHROMIUM=$(command -v "$CHROMIUM") CAIRN_PAGE=$page CAIRN_DATA=$work/data timeout 1200 node --test --test-reporter=spec page.test.mjs
echo "Web page: ok ($SECONDS s)"
