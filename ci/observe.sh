#!/usr/bin/env bash
# Checks that `observe` sees all that strace sees of git, a C compiler, the file utilities and Python.
set -euo pipefail
# shellcheck source=ci/tools.sh
. "$(dirname "$0")/tools.sh"

if [ -z "${DOCANARY:-}" ]; then
  cargo build --quiet --manifest-path "$root/Cargo.toml" --package docanary
  DOCANARY=${CARGO_TARGET_DIR:-$root/target}/debug/docanary
fi
need_program strace strace
python3 "$root/ci/observe/against_strace.py" "$DOCANARY"
