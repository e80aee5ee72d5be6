#!/usr/bin/env bash
# Has the released belay fill a checkpoint store, and today's open it: each checkpoint must be listed as
# it was, come back byte for byte, and outlast a new checkpoint, a prune and a repair.
#
#   ci/released/store.sh RELEASED_BELAY TODAYS_BELAY
set -euo pipefail

released=$(realpath "$1") today=$(realpath "$2")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export HOME=$work BELAY_HOME=$work/belay XDG_CONFIG_HOME=$work GIT_CONFIG_NOSYSTEM=1
git config --global user.name Test
git config --global user.email test@example.invalid

# Names, kinds, modes, link targets and contents, apart from the repository and what it ignores.
describe() {
  find . -mindepth 1 \( -name .git -o -name ignored \) -prune -o \
    -printf '%p %y %m %l\n' -type f -exec cksum {} \; | sort
}
listing() { "$1" log --json | jq -c '.[] | {id, time, message}'; }
# Notes the tree as the newest checkpoint holds it.
remember() { describe >"$work/held-$("$released" log --json | jq -r '.[0].id')"; }

fill() {
  mkdir -p 'a folder/empty'
  echo ignored | tee .gitignore >ignored
  printf 'crlf\r\n\0' >'a folder/ünïcode'
  seq 200000 >large
  install -m 750 /dev/null program
  ln -s nowhere link
  "$released" checkpoint -m 'by hand'
  remember
  echo packed >large
  "$released" checkpoint
  remember
  "$released" prune
  echo "before the hook" >>large
  echo '{"hook_event_name": "PreToolUse", "tool_name": "Bash"}' | "$released" hook claude
  remember
  rm link
  describe >"$work/before-rollback"
  "$released" rollback 3 --yes
  mv "$work/before-rollback" "$work/held-$("$released" log --json | jq -r '.[0].id')"
  listing "$released" >"$PWD.listing"
  test "$(wc -l <"$PWD.listing")" = 4
}

open() {
  listing "$today" | diff "$PWD.listing" -
  echo new >new
  "$today" checkpoint
  "$today" prune --repair
  jq -r .id "$PWD.listing" | while read -r id; do
    "$today" rollback "$id" --yes
    describe | diff "$work/held-$id" -
  done
  test "$(cat ignored)" = ignored
}

mkdir "$work/folder"
git init -q "$work/repository"
for action in fill open; do
  for project in folder repository; do
    cd "$work/$project"
    "$action"
  done
done
git --git-dir "$BELAY_HOME/store" fsck --no-dangling --no-progress
echo "The released store opens whole."
