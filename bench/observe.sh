#!/usr/bin/env bash
# Times the squash flow unobserved, under `observe` and under `strace -f`, and then measures
# docanary's memory and receipt for a program that opens many files.
# docs/performance.md gives the method and the figures.
#
# usage: bench/observe.sh [DOCANARY]      (a release build; needs strace and GNU time)
# RUNS (100) and ROUNDS (7) may be set, and FILES (1000000).
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
runs=${RUNS:-100} rounds=${ROUNDS:-7} files=${FILES:-1000000}
# shellcheck source=bench/scratch.sh
. "$here/scratch.sh"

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

# observed WHAT: the squash canary with all of its steps under one `observe`.
observed() {
  sed "/^controls:/,\$d; /^steps:/,\$s/^  /      /; s|^steps:|&\\n  - observe: {$1}\\n    during:|" \
    "$here/peers/squash.yaml"
}

light='network: {only: []}, programs: {only: [git], has: [git]}'
# shellcheck disable=SC2016 # the variable is the canary's
full=$light', writes: {only: [$SANDBOX/**], has: [../task/f3]}, reads: {never: [~/.ssh/**]}'
project unobserved "$runs" <"$here/peers/squash.yaml"
observed "$light" | project light "$runs"
observed "$full" | project full "$runs"

verify=("$docanary" verify --jobs 2 --no-controls)
# contender NAME: strace traces the whole run, and is asked for the same kinds of call.
contender() {
  case $1 in
  strace-light) cd unobserved && strace -f -o /dev/null -e trace=%network,execve "${verify[@]}" ;;
  strace-full) cd unobserved && strace -f -o /dev/null -e trace=%network,%file "${verify[@]}" ;;
  *) cd "$1" && "${verify[@]}" ;;
  esac
}

# Each round times everyone once, so that a slow spell falls on all alike.
contenders=(unobserved light full strace-light strace-full)
TIMEFORMAT='%R %U %S'
for ((round = 0; round < rounds; round++)); do
  for name in "${contenders[@]}"; do
    { time (contender "$name" >"$work/log" 2>&1); } 2>>"$name.times" || { cat log; exit 1; }
  done
done

# median NAME EXPRESSION: over the rounds, of wall ($1), user ($2) and system ($3) seconds.
median() { awk "{ print $2 }" "$1.times" | sort -n | sed -n "$(((rounds + 1) / 2))p"; }

echo "light: network and programs. full: writes and reads too. Median of $rounds rounds."
printf '%-14s %8s %7s %8s %7s\n' "" "wall s" ratio "cpu s" ratio
# shellcheck disable=SC2016 # the fields are awk's
for name in "${contenders[@]}"; do
  echo "$name" "$(median "$name" '$1')" "$(median "$name" '$2 + $3')"
done | awk 'NR == 1 { wall = $2; cpu = $3 }
  { printf "%-14s %8.2f %6.2fx %8.2f %6.2fx\n", $1, $2, $2 / wall, $3, $3 / cpu }'

# Every one of the paths is forbidden, and none is the same as another.
printf '\n%-10s %10s %12s\n' opens "peak KB" "receipt B"
for count in $((files / 100)) "$files"; do
  project "many$count" 1 <<EOF
timeout: 30m
steps:
  - observe: {reads: {never: [file*]}}
    during: [{run: "awk 'BEGIN { for (n = 0; n < $count; n++) getline <(\"file\" n) }'"}]
EOF
  (cd "many$count" && "$timer" -f %M -o peak "${verify[@]}" >log 2>&1) || test $? = 1
  grep -q "and $((count - 10)) more" "many$count/.docanary/receipt.json"
  printf '%-10d %10d %12d\n' "$count" "$(tail -1 "many$count/peak")" \
    "$(wc -c <"many$count/.docanary/receipt.json")"
done
