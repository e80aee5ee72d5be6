#!/usr/bin/env bash
# How reading a document grows in each format, from 1 MB to 10 MB, and how soon two million list
# items are refused within 500 MB. Exits 1 past 12 times, or past two seconds.
#
# usage: [KB=1000] bench/formats.sh [DOCANARY]    (default: a release build; needs GNU time)
set -euo pipefail

# shellcheck source=bench/scratch.sh
. "$(dirname "$0")/scratch.sh"

# page FILE TEXT COUNT: makes one claim and COUNT copies of TEXT the project's document.
page() {
    printf 'version: 2\ndocs: [%s]\n' "$1" > docanary.yaml
    printf 'doc: %s\nclaims: [{id: a, text: It runs., not-inspected: a}]\n' "$1" > claims/a.yaml
    printf 'It runs.\n\n' > "$1"
    TEXT=$2 awk -v count="$3" 'BEGIN { while (count-- > 0) print ENVIRON["TEXT"] }' >> "$1"
}

# measure EXIT: the least CPU time of three runs in seconds, and the peak memory in KB.
measure() {
    local code
    for _ in 1 2 3; do
        code=0
        "$timer" -q -f '%U %S %M' -o used "$docanary" check > log 2>&1 || code=$?
        [ "$code" = "$1" ] || { cat log >&2; exit 2; }
        awk '{ print $1 + $2, $3 }' used
    done | sort -n | sed -n 1p
}

# compare FILE SECTION ITEM
compare() {
    local count=$((${KB:-1000} * 1000 / ${#2})) small large refusal
    page "$1" "$2" "$count"
    small=$(measure 0)
    page "$1" "$2" $((count * 10))
    large=$(measure 0)
    page "$1" "$3" 2000000
    refusal=$(ulimit -v 500000 && measure 2)
    echo "$small $large $refusal" | awk -v file="$1" '{
        printf "%-10s %.2f to %.2f s (%4.1fx)  %3d to %3d MB (%.1fx)  refused in %.2f s and %d MB\n",
            file, $1, $3, $3 / $1, $2 / 1000, $4 / 1000, $4 / $2, $5, $6 / 1000
        exit $3 / $1 > 12 || $4 / $2 > 12 || $5 > 2
    }' || failed=1
}

thanks='Thanks to the people of the team for their kind help, their ideas and their many patches'
failed=0
compare page.md $'## Thanks\n\n'"$thanks"$' over *the* years.\n\n- Ann\n- Bo\n' '- a'
compare page.rst $'Thanks\n------\n\n'"$thanks"$' over *the* years.\n\n- Ann\n- Bo\n' '- a'
compare page.adoc $'== Thanks\n\n'"$thanks"$' over *the* years.\n\n* Ann\n* Bo\n' '* a'
compare page.1 $'.SH THANKS\n'"$thanks"$' over \\fIthe\\fR years.\n.IP *\nAnn\n.IP *\nBo' $'.IP *\na'
exit "$failed"
