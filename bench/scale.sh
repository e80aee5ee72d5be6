#!/usr/bin/env bash
# How `docanary check` grows: 500 against 5,000 claims, and a 100 KB against a 1 MB document.
# Exits 1 if time or memory grows more than 12 times.
#
# usage: bench/scale.sh [DOCANARY]    (default: a release build; needs GNU time)
set -euo pipefail

# shellcheck source=bench/scratch.sh
. "$(dirname "$0")/scratch.sh"
echo 'steps: [{run: "true"}]' > canaries/any.yaml

# generate CLAIMS FILLER SHAPE: sections of one claim and FILLER paragraphs of other text each.
generate() {
    awk -v claims="$1" -v filler="$2" -v shape="$3" 'BEGIN {
        doc = "README.md"; yaml = "claims/readme.yaml"
        print "doc: README.md\nclaims:" > yaml
        for (n = 1; n <= claims; n++) {
            text = "Option `opt" n "` keeps the last 3 copies of each file that it saves."
            printf "## Section %d\n\n%s\n\n", n, text > doc
            for (f = 1; f <= filler; f++)
                printf "Thanks to the people of team %d.%d for their *kind* help, their [ideas](u) and their many patches over the years.\n\n", n, f > doc
            if (shape == "stale") sub(/keeps/, "holds", text)
            values = shape == "values" && sub(/last 3/, "last {n}", text) ? "    values: [n]\n" : ""
            printf "  - id: c%d\n    text: \"%s\"\n%s    canaries: [any]\n", n, text, values > yaml
        }
    }'
}

# measure EXIT: the least CPU time of five runs in seconds, and the peak memory in KB.
measure() {
    local TIMEFORMAT='%3U %3S' code
    for _ in 1 2 3 4 5; do
        code=0
        { time "$timer" -q -f %M -o memory "$docanary" check > log 2>&1 || code=$?; } 2> cpu
        [ "$code" = "$1" ] || { cat log >&2; exit 2; }
        awk -v memory="$(cat memory)" '{ print $1 + $2, memory }' cpu
    done | sort -n | sed -n 1p
}

# compare LABEL SHAPE EXIT CLAIMS FILLER CLAIMS FILLER
compare() {
    local small large sizes
    generate "$4" "$5" "$2"
    small=$(measure "$3")
    sizes=$(wc -c < README.md)
    generate "$6" "$7" "$2"
    large=$(measure "$3")
    echo "$small $large $sizes $(wc -c < README.md)" | awk -v label="$1" '{
        printf "%-36s %4d to %4d KB  %.3f to %.3f s (%4.1fx)  %3d to %3d MB (%.1fx)\n",
            label, $5 / 1000, $6 / 1000, $1, $3, $3 / $1, $2 / 1000, $4 / 1000, $4 / $2
        exit $3 / $1 > 12 || $4 / $2 > 12
    }' || grew=1
}

grew=0
compare '500 to 5,000 claims' text 0 500 1 5000 1
compare '500 to 5,000 claims with values' values 0 500 1 5000 1
compare '500 to 5,000 claims, all stale' stale 1 500 1 5000 1
compare '50 claims in a growing document' text 0 50 17 50 176
exit "$grew"
