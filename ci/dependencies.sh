#!/usr/bin/env bash
# Checks the licences and sources of the locked dependencies, and that none is banned in deny.toml.
set -euo pipefail
# shellcheck source=ci/tools.sh
. "$(dirname "$0")/tools.sh"
cd "$root"

need_cargo_deny
cargo-deny --locked --workspace check licenses bans sources
