#!/usr/bin/env bash
# How long Chromium takes to load and draw the HTML report of 500 and of 5,000 claims, beside an
# empty page.
#
# usage: bench/report.sh [DOCANARY]    (default: a release build; needs chromium)
set -euo pipefail

# shellcheck source=bench/scratch.sh
. "$(dirname "$0")/scratch.sh"
{
    echo 'steps:'
    for step in 1 2 3 4 5 6; do
        echo "  - {run: echo step $step, stdout: {has: step $step, lacks: error}}"
    done
} > canaries/any.yaml

browser=(chromium --headless --disable-gpu --disable-background-networking --disable-component-update
    --no-first-run --user-data-dir="$PWD/profile" "--window-size=1400,850" --screenshot=shot.png)
[ "$(id -u)" != 0 ] || browser+=(--no-sandbox)

# seconds PAGE: the least of five times from the browser's start to a screenshot.
seconds() {
    local TIMEFORMAT=%R
    for _ in 1 2 3 4 5; do
        { time "${browser[@]}" "file://$PWD/$1" > log 2>&1; } 2>&1
    done | sort -n | sed -n 1p
}

echo > empty.html
empty=$(seconds empty.html)
for claims in 500 5000; do
    seq "$claims" | sed 's/.*/Option & keeps the last copies of each file that it saves.\n/' > README.md
    {
        printf 'doc: README.md\nclaims:\n'
        seq "$claims" | sed 's/.*/  - {id: c&, text: Option & keeps the last copies of each file that it saves., canaries: [any]}/'
    } > claims/readme.yaml
    "$docanary" verify --report html=report.html > log 2>&1
    echo "$claims $(wc -c < report.html) $(seconds report.html) $empty" | awk '{
        printf "%5d claims, %4.1f MB: %.2f s, %.1fx an empty page\n", $1, $2 / 1e6, $3, $3 / $4
    }'
done
