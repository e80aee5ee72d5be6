# `belay run`: the lock, and the command's life.
# shellcheck shell=bash
# shellcheck disable=SC2016 # Hooks, filters and inner shells expand their own variables.
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

test_one_tree_has_one_lock_by_any_path() {
  mkdir sub
  ln -s "$REPO" ../link
  git clone -q . ../clone
  other=$(belay start other)
  inside() { belay run holder -- sh -c "cd $1 && belay run ${2:-second} -- true"; }
  for folder in . sub ../link; do
    exits 3 inside $folder
    said "refused: locked"
    said holder
  done
  inside ../clone
  inside . other
  exits 1 belay drop second
  exits 3 belay run other -- belay drop other
  test -d "$other"
}

test_of_many_contenders_exactly_one_wins() {
  belay run first -- true
  for round in 1 2 3; do
    mkdir ../$round
    ends() { [ "$(find "../$round" -type f | wc -l)" = 11 ]; }
    for n in $(seq 12); do
      { belay run "t$n" -- sh -c "until [ -e ../go$round ]; do sleep 0.05; done" || echo $? >"../$round/$n"; } &
    done
    eventually ends
    touch ../go$round
    wait
    is "$(sort -u ../$round/*)" 3
    ends
  done
}

test_a_daemon_does_not_keep_the_lock() {
  belay run t -- sh -c 'sleep 60 >/dev/null 2>&1 & echo $! >../daemon'
  belay run u -- true
  kill "$(cat ../daemon)"
}

test_killing_belay_frees_the_lock_and_ends_every_descendant() {
  git switch -qc topic
  belay run t -- sh -c 'touch a; (setsid sleep 60 & echo $! >../orphan); echo $$ >../child; sleep 60' &
  eventually test -s ../child
  kill -9 $!
  exits 137 wait $!
  refused interrupted belay wip -m a
  refused interrupted land
  belay run u -- true
  eventually ended ../child
  eventually ended ../orphan
  echo mine >notes
  belay run t -- false || true
  belay wip -m a
  is "$(committed)" a
}

test_killing_the_keeper_ends_the_command_too() {
  exits 137 belay run t -- sh -c 'sleep 60 & echo $! >../child; kill -9 $PPID; wait'
  ended ../child
}

test_a_timeout_ends_a_command_that_ignores_sigterm() {
  in_place
  trap '' TERM
  exits 124 belay run t --timeout 200ms -- sleep 600
  echo 1 >a
  refused interrupted belay wip -m a
  exits 127 belay run t -- no-such-program
  refused interrupted belay wip -m a
  belay wip --resume -m a
  echo 2 >b
  belay wip -m b
  is "$(committed)" b
}

test_signals_streams_and_the_exit_status_pass_through() {
  is "$(echo in | belay run t -- cat)" in
  exits 42 belay run t -- sh -c 'exit 42'
  exits 143 belay run t -- sh -c 'kill $$'
  exits 126 belay run t -- ./README.md
  git switch -qc topic
  belay run u -- sh -c 'trap "echo >../got" USR1; trap "exit 0" TERM; echo >../up; while sleep 0.05; do :; done' &
  eventually test -s ../up
  kill -USR1 $!
  eventually test -s ../got
  kill $!
  wait $!
  refused interrupted belay wip -m a
}

test_a_plain_folder_can_run_a_task_but_not_commit() {
  mkdir ../plain
  cd ../plain
  echo 1 >a
  belay run t -- rm a
  refused not-a-repository belay wip -m a
  refused not-a-repository belay start u
  belay rollback 1 --yes
  is "$(cat a)" 1
  belay drop t
}
