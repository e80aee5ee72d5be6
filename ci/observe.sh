#!/usr/bin/env bash
# Checks that `observe` sees all that strace sees of git, a C compiler, the file utilities and Python.
set -euo pipefail
# shellcheck source=ci/tools.sh
. "$(dirname "$0")/tools.sh"

need_docanary
need_program strace strace
python3 "$root/ci/observe/against_strace.py" "$DOCANARY"
