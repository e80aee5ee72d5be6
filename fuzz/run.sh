#!/usr/bin/env bash
# Runs each fuzz target, or those named, for FUZZ_SECONDS (60) within 2 GB. Needs cargo-fuzz.
set -euo pipefail
cd "$(dirname "$0")"

# The versions that the project ships with.
cp ../Cargo.lock Cargo.lock
targets=("$@")
if [ $# -eq 0 ]; then
  read -ra targets <<<"$(cargo fuzz list | xargs)"
fi
# Left to grow by itself, the input of a slow target stays under 30 bytes for minutes.
for target in "${targets[@]}"; do
  cargo fuzz run --sanitizer "${FUZZ_SANITIZER:-none}" --debug-assertions "$target" -- \
    -dict=syntax.dict -max_len=400 -len_control=0 -timeout=10 -rss_limit_mb=2048 \
    -max_total_time="${FUZZ_SECONDS:-60}"
done
