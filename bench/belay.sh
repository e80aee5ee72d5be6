# Puts belay on PATH in a home of its own that is removed on exit, and times commands side by side.
# shellcheck shell=bash

if [ -z "${BELAY:-}" ]; then
    project=$(cd "$(dirname "$0")/.." && pwd)
    cargo build --quiet --release --package git-belay --manifest-path "$project/Cargo.toml"
    BELAY=${CARGO_TARGET_DIR:-$project/target}/release/belay
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin"
cp "$BELAY" "$work/bin/belay"
export PATH=$work/bin:$PATH HOME=$work BELAY_HOME=$work/belay GIT_CONFIG_NOSYSTEM=1
unset XDG_CONFIG_HOME GIT_CONFIG_GLOBAL
git config --global user.name bench
git config --global user.email bench@example.invalid
git config --global init.defaultBranch main
git config --global gc.auto 0

# The time of one run of command $2, after the untimed command $1, in milliseconds.
once() {
    hyperfine --shell=none --style=none --runs=1 --prepare "$1" --export-csv "$work/time.csv" "$2"
    awk -F, 'NR == 2 { print $2 * 1000 }' "$work/time.csv"
}

median() {
    sort -g "$1" | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

# compare ROUNDS PREPARE COMMAND PREPARE COMMAND: the two take turns, so that any load falls on
# both. Prints their medians and the ratio as table cells.
compare() {
    rm -f "$work/ours" "$work/theirs"
    for _ in $(seq "$1"); do
        once "$2" "$3" >>"$work/ours"
        once "$4" "$5" >>"$work/theirs"
    done
    awk -v a="$(median "$work/ours")" -v b="$(median "$work/theirs")" \
        'BEGIN { printf " %.1f ms | %.1f ms | %.2f |", a, b, a / b }'
}
