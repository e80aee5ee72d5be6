# Assertions and common first steps for the tests of tasks.
# shellcheck shell=bash

set -E
# A command that fails within $(...) stops nothing, so every failure is also written down, and the
# test fails if any was.
trap 'echo "${BASH_SOURCE##*/}:$LINENO: $BASH_COMMAND, from line ${BASH_LINENO[*]}" >>"$WORLD/failures"' ERR
export REPO=$PWD ERR=$WORLD/err
# In two halves, so that this file holds no token's shape.
export TOKEN=ghp_"q8Zr2LmX7vKd4TnB9wYc1HsF6gJp3AeU5oRi"

is() { [ "$1" = "$2" ] || {
  printf 'expected: %s\nobserved: %s\n' "$2" "$1" >&2
  return 1
}; }
words() { "$@" | tr '\n' ' ' | sed 's/ $//'; }
said() { grep -qF -- "$1" "$ERR" || {
  cat "$ERR" >&2
  return 1
}; }
# The command has to say no. One that is missing, misused or killed has not.
not() {
  local code=0
  "$@" || code=$?
  is "$code" 1
}
needs_creation_times() { not test "$(stat -c %W .)" = 0; }
# shellcheck disable=SC2120 # The scripts that source this pass revisions.
subjects() { words git log --format=%s "$@"; }
# shellcheck disable=SC2120
committed() { words git show --no-renames --name-only --format= "$@"; }
dirty() { words git status --porcelain -uall; }

exits() {
  local code=0
  "${@:2}" 2>"$ERR" || code=$?
  is "$code" "$1" || {
    cat "$ERR" >&2
    return 1
  }
}

# Refs, worktrees, and each working tree's index and files.
state() {
  git -C "$REPO" for-each-ref
  git -C "$REPO" worktree list
  for tree in "$REPO" "${TASK:-$REPO}"; do
    git -C "$tree" ls-files -s
    find "$tree" -name .git -prune -o -type f -exec cksum {} + | sort
  done
}

refused() {
  local before
  before=$(state)
  exits 3 "${@:2}"
  said "refused: $1"
  is "$(state)" "$before"
}

commit() {
  echo "$2" >"$1"
  git add -- "$1"
  git commit -qm "$2"
}
hook() {
  mkdir -p "${1%/*}"
  printf '#!/bin/sh\n%s\n' "$2" >"$1"
  chmod +x "$1"
}
in_worktree() {
  TASK=$(belay start t)
  cd "$TASK" || return
}
in_place() {
  git switch -qC topic
  belay start t --in-place
}
land() { (cd "$REPO" && belay land t -m landed); }

eventually() {
  for _ in $(seq 1500); do
    if "$@"; then return; fi
    sleep 0.02
  done
  return 1
}

# Whether the process whose id is in a file has ended. One that nobody has collected has.
ended() {
  if [ -d /proc/self ]; then
    ! grep -qs '^State:.[^Z]' "/proc/$(cat "$1")/status"
  else
    not kill -0 "$(cat "$1")"
  fi
}
