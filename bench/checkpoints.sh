#!/usr/bin/env bash
# Times belay beside git on generated repositories, and prints Markdown tables.
#
#   bench/checkpoints.sh [FILES...]    default: 1000 10000 100000
#
# Needs hyperfine and GNU time. BELAY names the binary; without it a release build is made.
set -euo pipefail

sizes=("$@")
[ $# -gt 0 ] || sizes=(1000 10000 100000)
# shellcheck source=bench/belay.sh
. "$(dirname "$0")/belay.sh"

# Writes $2 different text files of about 2 KB into a new folder $1, 25 to a subfolder, with an
# ignore file and a folder that it ignores.
generate() {
    mkdir -p "$1/build"
    cd "$1"
    printf '%s\n' build/ '*.o' '*.log' .env 'node_modules/' '**/cache/*.tmp' >.gitignore
    touch build/out.o
    awk -v files="$2" -v seed="$RANDOM" 'BEGIN {
        srand(seed)
        for (n = 0; n < files; n++) {
            folder = sprintf("p%d/m%d", n / 500, n / 25 % 20)
            if (n % 25 == 0) system("mkdir -p " folder)
            file = folder "/f" n ".txt"
            for (line = 0; line < 50; line++)
                printf "    let value_%d = compute(%d, %d);\n", line, n, rand() * 1e6 >file
            close(file)
        }
    }'
}

# shellcheck disable=SC2016 # The inner shell expands it.
edit='sh -c "echo $$ >>p0/m0/f0.txt"'

# Git rereads files that are no older than its index.
commit_all() {
    sleep 1
    git add .
    git commit --quiet --message all
}

echo "$(git --version), $(getconf _NPROCESSORS_ONLN) cores, $(uname -sm)"
echo
echo '| Files | First checkpoint | git add . | Against add | One file changed | git status | Against status |'
echo '|--:|--:|--:|--:|--:|--:|--:|'
for files in "${sizes[@]}"; do
    generate "$work/tree" "$files"
    git init --quiet
    printf '| %s |' "$files"
    compare 3 "rm -rf $BELAY_HOME" 'belay checkpoint' 'sh -c "rm -rf .git; git init -q"' 'git add .'
    commit_all
    compare 41 "$edit" 'belay checkpoint' "$edit" 'git status'
    echo
    cd "$work"
    rm -rf "$work/tree" "$BELAY_HOME"
done

echo
echo '| Files | Among 500 projects | Alone | Ratio |'
echo '|--:|--:|--:|--:|'
for project in $(seq 499); do
    generate "$work/other/$project" $((project % 10 == 0 ? 100 : 5))
    belay checkpoint >/dev/null
done
generate "$work/tree" 1000
git init --quiet
commit_all
printf '| 1000 |'
compare 101 "$edit" 'env belay checkpoint' "$edit" "env BELAY_HOME=$work/alone belay checkpoint"
echo

peak() {
    env time --format ' %M KiB |' --output "$work/peak" belay "$@" >/dev/null
    tr -d '\n' <"$work/peak"
}

echo
echo '| One file of | Peak memory of checkpoint | Of rollback |'
echo '|--:|--:|--:|'
git config --global belay.maxSize 2g
for mebibytes in 10 1000; do
    mkdir "$work/large-$mebibytes"
    cd "$work/large-$mebibytes"
    head -c $((mebibytes << 20)) /dev/urandom >file
    printf '| %s MiB |' "$mebibytes"
    peak checkpoint
    rm file
    peak rollback 1 --yes
    echo
done
