#!/usr/bin/env bash
# Breaks belay on purpose with cargo-mutants, with `docanary verify` as the only test. A mutant is
# caught when a claim turns to FAIL. One that is missed is behaviour that no document promises, or
# a gap in a canary.
#
# Arguments go to cargo-mutants. For one mutant in twenty:
#   ci/mutants.sh --shard 0/20 --sharding round-robin
set -euo pipefail

# Cargo calls this script back in place of belay's test program, in the mutated copy.
if [ "${1-}" = --judge ]; then
  belay=$(dirname "$2")/../belay
  cd ..
  claims=$(sed -n 's/^ *- {\{0,1\}id: \([^,]*\).*/\1/p' claims/docs/belay/*.yaml claims/help/belay-*.yaml)
  status=0
  # shellcheck disable=SC2086 # one word for each claim
  "$DOCANARY" verify $claims --no-controls --receipt mutant.json \
    --subject "belay=$belay" --subject "docanary=$DOCANARY" || status=$?
  if [ "$status" = 0 ] || ! grep -q '"status": *"FAIL"' mutant.json; then
    exit 0
  fi
  exit 1
fi

cd "$(dirname "$0")/.."
mkdir -p target
if [ -z "${DOCANARY-}" ]; then
  cargo install --quiet --debug --locked --path harness --root target/mutants
  DOCANARY=$PWD/target/mutants/bin/docanary
fi
host=$(rustc -vV | sed -n 's/^host: //p' | tr 'a-z-' 'A-Z_')
export DOCANARY "CARGO_TARGET_${host}_RUNNER=$PWD/ci/mutants.sh --judge"
# A mutant of the code that picks processes to signal could end ones that are not belay's.
exec cargo mutants --package git-belay --cargo-arg=--test=e2e --output target --timeout 600 \
  --exclude family.rs --exclude relay.rs "$@"
