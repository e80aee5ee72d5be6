#!/usr/bin/env bash
# Has OpenAI's and Anthropic's own SDKs talk to `serve`, inside a canary and on its loopback.
set -euo pipefail
# shellcheck source=ci/tools.sh
. "$(dirname "$0")/tools.sh"

need_docanary
need_python_tools

cd "$root/ci/sdks"
"$DOCANARY" verify
