# `belay hook`: events, and the agents' settings files.
# shellcheck shell=bash
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

git switch -qc topic
event() {
  printf '{"hook_event_name":"%s","session_id":"s","cwd":"%s",%s}' "$2" "${CWD:-$REPO}" "$3" |
    (
      cd /
      belay hook "$1"
    )
}
hermes() { event hermes "$1_tool_call" '"tool_name":"terminal","extra":{"tool_call_id":"1"}'; }
claude() { event claude "$1" '"tool_name":"Bash","tool_use_id":"'"${2:-1}"'"'; }
stop() { event claude Stop '"stop_hook_active":false'; }
turn_ends() { event hermes on_session_end '"tool_name":null,"extra":{"completed":'"$1"'}'; }

test_a_tool_is_blocked_when_no_checkpoint_can_be_taken() {
  export BELAY_HOME=$REPO/README.md
  exits 2 claude PreToolUse
  said checkpoint
  hermes pre | grep '"decision":"block"'
  event claude PreToolUse '"tool_name":"Read"'
  stop
  echo '{' | exits 2 belay hook claude
  echo '[]' | belay hook hermes | grep '"block"'
}

test_a_write_into_another_repository_checkpoints_that_one_too() {
  git clone -q . ../other
  echo mine >../other/a
  event claude PreToolUse '"tool_name":"Write","tool_input":{"file_path":"'"$WORLD"'/other/a"}'
  cd ../other
  echo lost >a
  belay rollback 1 --yes
  is "$(cat a)" mine
}

test_only_what_changed_during_tool_calls_is_committed() {
  git config belay.autoWip true
  echo mine >before
  hermes pre
  echo 1 >a
  hermes post
  echo mine >between
  hermes pre
  rm README.md
  hermes post
  echo mine >after
  turn_ends false
  is "$(subjects)" baseline
  hermes pre
  echo 2 >b
  hermes post
  turn_ends true
  is "$(committed)" "README.md a b"
  is "$(dirty)" "?? after ?? before ?? between"
  hermes pre
  echo 3 >>a
  echo agent >>before
  hermes post
  exits 0 turn_ends true
  said "refused: user-changes"
  is "$(git rev-list --count HEAD)" 2
}

test_calls_may_overlap_fail_or_never_end() {
  git config belay.autoWip true
  belay start t --in-place
  claude PreToolUse 1
  claude PreToolUse 2
  echo 1 >a
  claude PostToolUse 1
  echo 2 >b
  claude PostToolUseFailure 2
  claude PreToolUse denied
  echo mine >notes
  stop
  is "$(committed)" "a b"
  rm notes
  land
  is "$(subjects)" "landed baseline"
}

test_claude_codes_other_settings_and_a_link_to_them_are_kept() {
  mkdir ~/.claude
  file=~/.claude/settings.json
  ln -s ../dotfile $file
  printf '\357\273\277{"z":1,"hooks":{"Stop":[{"hooks":[{"command":"say"}]}]},"a":2}\r\n' >~/dotfile
  belay hook install claude
  cp $file ../once
  belay hook install claude
  cmp $file ../once
  is "$(grep -c 'belay hook claude' $file)" 5
  belay hook uninstall claude
  test -L $file
  is "$(tr -d ' \n' <$file)" '{"z":1,"hooks":{"Stop":[{"hooks":[{"command":"say"}]}]},"a":2}'
  for bad in '{"a":' '[]' '{"hooks":{"Stop":1}}'; do
    echo "$bad" >$file
    exits 1 belay hook install claude
    said settings.json
    is "$(cat $file)" "$bad"
  done
}

test_hermess_file_comes_back_byte_for_byte() {
  mkdir ~/.hermes
  file=~/.hermes/config.yaml
  for text in '' '# only a comment\n' '\357\273\277model: x # mine\r\n' \
    'hooks:\n    # why\n    pre_tool_call:\n    - command: guard # mine\n      timeout: 5\n\n# next\nz: 1\n'; do
    printf %b "$text" | tee $file >../before
    belay hook install hermes
    cp $file ../once
    belay hook install hermes
    cmp $file ../once
    is "$(grep -c 'belay hook hermes' $file)" 3
    belay hook uninstall hermes
    cmp $file ../before
  done
  for text in 'hooks: {}\nz: 1 # mine\n' 'hooks:\n  pre_tool_call: [{command: guard}]\nz: 1 # mine'; do
    printf %b "$text" >$file
    belay hook install hermes
    grep -q '# mine' $file
    is "$(grep -c 'belay hook hermes' $file)" 3
  done
  grep -q guard $file
}

test_an_agent_in_a_folder_that_it_removed_is_not_stuck() {
  CWD=$REPO/gone claude PreToolUse
  belay log | grep 'before Bash'
  CWD=$WORLD/gone exits 2 claude PreToolUse
}

test_a_patch_checkpoints_each_repository_that_it_names() {
  for name in one two; do
    git clone -q . ~/$name
    echo mine >~/$name/a
  done
  patch='*** Begin Patch\n*** Update File: one/a\n*** Move to: ~/two/a\n+\ud83d\n*** End Patch'
  CWD=$HOME event codex PreToolUse '"tool_name":"apply_patch","tool_input":{"command":"'"$patch"'"}'
  for name in one two; do
    cd ~/$name
    rm a
    belay rollback 1 --yes
    is "$(cat a)" mine
  done
}

test_hermess_turn_is_committed_where_it_works_and_its_keys_stay_out() {
  git config belay.autoWip true
  mkdir ~/.hermes
  echo KEY=made-up >~/.hermes/.env
  export CWD=$HOME/.hermes TERMINAL_CWD=$REPO
  hermes pre
  echo 1 >a
  hermes post
  turn_ends true
  is "$(committed)" a
  TERMINAL_CWD=auto hermes pre | grep '"block"'
  not git --git-dir "$BELAY_HOME/store" cat-file -e "$(git hash-object ~/.hermes/.env)"
}

test_installing_again_does_not_move_a_hook_that_codex_trusts_by_its_position() {
  exits 0 belay hook install codex
  said trust
  file=~/.codex/hooks.json
  sed -i 's/^    ]/, {"hooks": [{"command": "mine"}]}]/' $file
  grep -q mine $file
  cp $file ../once
  belay hook install codex
  cmp $file ../once
  belay hook uninstall codex
  not grep belay $file
  grep -q mine $file
}
