#!/usr/bin/env bash
# Checks the licences and sources of the locked dependencies, that none is banned in deny.toml,
# and that the library builds without those of the program.
set -euo pipefail
# shellcheck source=ci/tools.sh
. "$(dirname "$0")/tools.sh"
cd "$root"

need_cargo_deny
cargo-deny --locked --workspace check licenses bans sources

for features in '' serve; do
  cargo clippy --quiet --locked -p docanary --no-default-features --features "$features" -- -D warnings
done
crates=$(cargo tree --locked -p docanary --no-default-features --edges normal --prefix none)
if grep -E '^(clap|hyper|tokio|minijinja|quick-junit) ' <<<"$crates"; then
  echo "error: the library alone depends on the crates above" >&2
  exit 1
fi
