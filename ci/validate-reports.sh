#!/usr/bin/env bash
# Has other people's parsers read every report, drives the HTML report in Chromium, and runs the
# scripts of the action, the GitLab job and the hook. Arguments go to pytest.
set -euo pipefail
# shellcheck source=ci/tools.sh
. "$(dirname "$0")/tools.sh"

need_docanary
if [ -z "${CHROMIUM:-}" ]; then
  command -v google-chrome >/dev/null || need_program chromium chromium
  CHROMIUM=$(command -v chromium || command -v google-chrome)
fi
need_python_tools
need_node_tools

DOCANARY=$DOCANARY CHROMIUM=$CHROMIUM NODE_MODULES=$tools/node_modules \
  pytest -q -p no:cacheprovider "$root/ci/reports" "$@"
