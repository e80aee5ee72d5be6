#!/usr/bin/env bash
# Times the eight-check squash canary in docanary, bats, prysk and scrut against the floor, and
# an empty canary against a bare bash. docs/performance.md gives the method and the figures.
#
# usage: bench/peers.sh [DOCANARY]      (default: a release build of this checkout)
# RUNS (100) and ROUNDS (7) may be set. A peer that is not on PATH is named and left out.
# shellcheck disable=SC2317 # contenders are called by name
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
runs=${RUNS:-100} rounds=${ROUNDS:-7}
empties=$((runs * 10))
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if (($#)); then
  cp "$1" "$work/docanary"
else
  cargo install --quiet --locked --path "$here/../harness" --bin docanary --root "$work/built"
  cp "$work/built/bin/docanary" "$work/docanary"
fi
cd "$work"

# Everyone gets the settings that a sandbox has, so that git does the same work for all.
unset "${!GIT_@}" "${!LC_@}" XDG_CONFIG_HOME
export LANG=C.UTF-8 TZ=UTC GIT_CONFIG_SYSTEM=$work/gitconfig GIT_CONFIG_GLOBAL=/dev/null
export GIT_ATTR_NOSYSTEM=1 BASELINE=$work/baseline
git config --system user.name Bench
git config --system user.email bench@example.invalid
cp gitconfig untuned
git config --system maintenance.auto false
git init -q -b main --template= baseline
echo hello >baseline/README.md
git -C baseline add .
git -C baseline commit -qm baseline

# project FOLDER COUNT: as many claims, each with its own copy of the canary on standard input.
project() {
  local canary n
  canary=$(cat)
  mkdir -p "$1"/{claims,canaries,fixtures}
  cp "$here/../fixtures/baseline.yaml" "$1/fixtures"
  echo 'subjects: {git: {}}' >"$1/docanary.yaml"
  printf 'doc: README.md\nclaims:\n' >"$1/claims/readme.yaml"
  for ((n = 1; n <= $2; n++)); do
    printf 'Promise %d holds.\n\n' $n >>"$1/README.md"
    echo "  - {id: c$n, text: Promise $n holds., canaries: [c$n]}" >>"$1/claims/readme.yaml"
    echo "$canary" >"$1/canaries/c$n.yaml"
  done
}
project squash "$runs" <"$here/peers/squash.yaml"
project empty "$empties" <<<'steps: [{run: ":"}]'

mkdir -p half{0,1}
for ((n = 0; n < runs; n++)); do
  cp "$here/peers/squash.t" "half$((n % 2))/$n.t"
  sed "s/NUMBER/$n/" "$here/peers/squash.bats" >>"half$((n % 2))/all.bats"
done

# in_halves COMMAND: runs it in both halves at once, and fails if either does.
in_halves() {
  local other
  (cd half0 && "$1") &
  other=$!
  (cd half1 && "$1")
  wait $other
}

# None is removed before the end: ext4 is slow to make files where others were just removed.
make_floor_repositories() {
  for ((n = 0; n < runs; n++)); do
    mkdir -p "half$((n % 2))/$name$round/$n"
    cp -R baseline "half$((n % 2))/$name$round/$n/repo"
  done
}

# Only the flow's own git commands, from a shell that is already running.
flows() {
  local repo n
  for repo in "$PWD/$name$round"/*/repo; do
    cd "$repo"
    git worktree add -q -b task ../task
    cd ../task
    for n in 1 2 3; do echo $n >f$n; git add f$n; git commit -qm "wip(agent): step $n"; done
    cd ../repo
    git merge -q --squash task
    git commit -qm "feat: one change"
    git worktree remove ../task
  done
}
bats_half() { bats all.bats; }
prysk_half() { prysk ./*.t; }
scrut_half() { scrut test ./*.t; }

run_floor() { in_halves flows; }
run_floor-untuned() { GIT_CONFIG_SYSTEM=$work/untuned in_halves flows; }
run_docanary() { cd squash && ../docanary verify --jobs 2 --no-controls; }
run_with-controls() { cd squash && ../docanary verify --jobs 2; }
run_bats() { in_halves bats_half; }
run_prysk() { in_halves prysk_half; }
run_scrut() { in_halves scrut_half; }
run_bare-bash() { seq $empties | xargs -n 1 bash -c :; }
run_empty-canary() { cd empty && ../docanary verify --jobs 1 --no-controls; }

contenders=(floor docanary floor-untuned with-controls)
for peer in bats prysk scrut; do
  if command -v $peer >/dev/null; then contenders+=("$peer"); else echo "$peer is not installed"; fi
done

# Each round times everyone once, so that a slow spell falls on all alike.
TIMEFORMAT='%R %U %S'
for ((round = 0; round < rounds; round++)); do
  for name in "${contenders[@]}" bare-bash empty-canary; do
    if [[ $name = floor* ]]; then make_floor_repositories; fi
    sync
    # In the background, since `set -e` does not act on the left of `||`.
    { time ("run_$name" >log 2>&1); } 2>>"$name.times" &
    wait $! || { cat log; echo "$name failed" >&2; exit 1; }
  done
done

# median NAME EXPRESSION: over the rounds, of wall ($1), user ($2) and system ($3) seconds.
median() {
  awk "{ print $2 }" "$1.times" | sort -n | sed -n "$(((rounds + 1) / 2))p"
}

# shellcheck disable=SC2016 # the fields are awk's
table() {
  local name
  printf '\n%-14s %8s %7s %8s %7s\n' "" "wall s" ratio "cpu s" ratio
  for name; do
    echo "$name" "$(median "$name" '$1')" "$(median "$name" '$2 + $3')"
  done | awk 'NR == 1 { wall = $2; cpu = $3 }
    { printf "%-14s %8.2f %6.2fx %8.2f %6.2fx\n", $1, $2, $2 / wall, $3, $3 / cpu }'
}

echo "$(git --version), $(getconf _NPROCESSORS_ONLN) cores, median of $rounds rounds"
tr -d ' \n' <squash/.docanary/receipt.json | grep -o '"boundaries":{[^}]*}'
table "${contenders[@]}"
table bare-bash empty-canary
