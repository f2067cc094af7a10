#!/usr/bin/env bash
# "cairn mcp" under npm's official client of the Model Context Protocol: on a folder, two at once, and through a server.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
source "$root/.ci/checks/servers.bash"

install_node_packages
cp "$root/.ci/checks/agents/mcp.test.mjs" .
CAIRN=$root/bin/cairn timeout 900 node --test --test-reporter=spec mcp.test.mjs
echo "Agents: ok ($SECONDS s)"
