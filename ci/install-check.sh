#!/usr/bin/env bash
# Installs both programs from a git URL and from their packaged crates, as of HEAD, and has each
# do its main job away from the checkout.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The four installs are development builds, and share what they can.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$work/target}

main_jobs() (
  export PATH=$1/bin:$PATH BELAY_HOME=$1/belay
  test "$(command -v docanary)" = "$1/bin/docanary"
  test "$(command -v belay)" = "$1/bin/belay"
  cp -R "$work/source/fixtures/greeter" "$1/project"
  cd "$1/project"
  docanary verify --report html=.docanary/report.html

  belay checkpoint
  printf '#!/bin/sh\necho goodbye\n' >bin/greet
  status=0
  docanary verify >/dev/null || status=$?
  test "$status" = 1
  belay rollback 1 --yes
  docanary verify

  for program in docanary belay; do
    "$program" completions bash | bash -n
    "$program" man "$1/man"
    test -s "$1/man/$program.1"
  done
)

cd "$work"
git clone --quiet "$root" source
cargo install --quiet --debug --locked --root from-git --git "file://$work/source" docanary git-belay
main_jobs "$work/from-git"

cargo package --quiet --locked --no-verify --workspace --manifest-path source/Cargo.toml --target-dir packed
for crate in packed/package/*.crate; do
  tar -xzf "$crate"
  cargo install --quiet --debug --locked --root from-crate --path "$(basename "$crate" .crate)"
done
main_jobs "$work/from-crate"
echo "Both programs install and work, from git and from their crates."
