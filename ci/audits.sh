#!/usr/bin/env bash
# Runs the audits, which install the tools that they examine and need Python 3.11 or 3.12, and Node.
#
#   ci/audits.sh                  every audit
#   ci/audits.sh TOOL [ID...]     one of them, or some of its claims
#
# DOCANARY and BELAY name the binaries; without them they are built, belay for release as it is timed.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
build() { cargo build --quiet --manifest-path "$root/Cargo.toml" "$@"; }

[ -n "${DOCANARY:-}" ] || build --package docanary
docanary=$(realpath "${DOCANARY:-$target/debug/docanary}")

# audit TOOL [ID...]
audit() {
  local folder=$root/audits/$1 arguments=("${@:2}")
  if [ ! -f "$folder/docanary.yaml" ]; then
    echo "error: there is no audit in $folder" >&2
    return 2
  fi
  if [ "$1" != aider ]; then
    [ -n "${BELAY:-}" ] || build --release --package git-belay || return
    arguments+=(--subject "belay=$(realpath "${BELAY:-$target/release/belay}")")
  fi
  (cd "$folder" && "$docanary" verify "${arguments[@]}") || return
  grep -oE 'timed \w+: first [0-9]+ ms, then [0-9]+ ms' "$folder/.docanary/receipt.json" | sort -u || true
}

if [ $# -gt 0 ]; then
  audit "$@"
  exit
fi
failed=0
for folder in "$root"/audits/*/; do
  audit "$(basename "$folder")" || failed=1
done
exit "$failed"
