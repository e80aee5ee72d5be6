#!/usr/bin/env bash
# Times `belay wip` with many tasks open in other projects and with 10, and prints a Markdown table.
#
#   bench/tasks.sh [TASKS]    default: 1000
#
# Needs hyperfine. BELAY names the binary; without it a release build is made.
set -euo pipefail

many=${1:-1000}
# shellcheck source=bench/belay.sh
. "$(dirname "$0")/belay.sh"

new_project() {
    git init -q "$1"
    cd "$1"
    echo text >file
    git add file
    git commit -qm first
}

# Fills the home $1 with $2 tasks, five to a project, and prints the folder of one more.
populate() {
    export BELAY_HOME=$work/$1
    for n in $(seq 0 $(($2 - 1))); do
        if ((n % 5 == 0)); then
            new_project "$work/$1-projects/$n"
            belay start "t$n" --in-place
        else
            belay start "t$n"
        fi
    done >/dev/null 2>&1
    new_project "$work/$1-projects/timed"
    belay start timed 2>/dev/null
}

crowded=$(populate crowded "$many")
quiet=$(populate quiet 10)
edit() { echo "sh -c 'echo more >>$1/file'"; }
wip() { echo "env -C $2 BELAY_HOME=$work/$1 belay wip -m edit"; }

echo '| Tasks in other projects | wip | With 10 | Ratio |'
echo '|--:|--:|--:|--:|'
row=$(compare 21 "$(edit "$crowded")" "$(wip crowded "$crowded")" "$(edit "$quiet")" "$(wip quiet "$quiet")")
echo "| $many |$row"
