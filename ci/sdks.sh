#!/usr/bin/env bash
# Has OpenAI's and Anthropic's own SDKs talk to `serve`, inside a canary and on its loopback.
set -euo pipefail
# shellcheck source=ci/tools.sh
. "$(dirname "$0")/tools.sh"

if [ -z "${DOCANARY:-}" ]; then
  cargo build --quiet --manifest-path "$root/Cargo.toml" --package docanary
  DOCANARY=${CARGO_TARGET_DIR:-$root/target}/debug/docanary
fi
DOCANARY=$(realpath "$DOCANARY")
need_python_tools

cd "$root/ci/sdks"
"$DOCANARY" verify
