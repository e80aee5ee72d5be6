# Profiles, with stand-ins that print their arguments. They are run by path, so no real agent is.
# shellcheck shell=bash
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

for name in claude codex hermes; do hook "$WORLD/bin/$name" 'echo "$@"'; done
set_() { git config "belay.profile.p.$1" "$2"; }
agent() { belay run t --profile p -- "$WORLD/bin/$1" "${@:2}"; }

test_each_agent_gets_its_own_flags_before_the_prompt() {
  set_ tools 'Read, Edit'
  set_ checkpoints false
  is "$(agent claude go)" "--restricted --tools Read,Edit --strict-mcp-config --permission-mode acceptEdits go"
  agent codex exec go | grep -x -e '--sandbox workspace-write .* exec --ignore-rules go'
  set_ tools Read,TaskCreate
  agent codex | grep -e '^--sandbox read-only --ask-for-approval never --no-daemon'
  agent codex exec go | grep -x -e '--sandbox read-only .*approval_policy="never".* go'
  set_ tools file
  is "$(agent hermes chat -q go)" "chat --toolsets file -q go"
}

test_a_mistake_never_starts_the_command() {
  exits 2 agent claude
  said "no profile p"
  set_ confined true
  exits 2 agent claude
  said p.confined
  git config --unset belay.profile.p.confined
  set_ confine maybe
  exits 1 agent claude
  set_ confine false
  exits 2 agent claude --permission-mode=auto
  exits 2 agent codex -sdanger-full-access
  set_ approveWrites true
  refused not-approved belay run t --profile p -- touch a
  exits 1 belay drop t
}

test_a_confined_command_cannot_write_outside() {
  set_ confine true
  mkdir ~/state
  # shellcheck disable=SC2088 # belay expands it.
  set_ writable '~/state'
  echo mine >../outside
  belay run t --profile p -- touch a
  belay run t --profile p -- sh -ec 'mkdir d; mv a d; touch ~/state/s; mktemp >/dev/null'
  for write in 'echo x >../outside' 'rm ../outside' 'ln -s ../outside l; echo x >>l'; do
    not belay run t --profile p -- sh -c "$write || exit 1"
  done
  hook ../bin/claude 'echo x >../outside || exit 1'
  set_ tools Bash
  not agent claude
  is "$(cat ../outside)" mine

}

test_an_override_is_refused_however_it_is_spelt() {
  set_ tools Read,Edit
  for line in 'claude --bare' 'claude -pw' 'claude --model --safe-mode' 'claude --mcp-config=f' \
    'claude agents' 'hermes --toolset x' 'hermes -Qtx' 'hermes gateway' 'hermes chat -p other' \
    'codex exec --approve-for-me' 'codex -csandbox_mode=x' 'codex e --config=features.hooks=false' \
    'codex --disable hooks' 'codex --enable new' 'codex app-server' 'codex exec resume --yolo'; do
    # shellcheck disable=SC2086 # The line is split into arguments.
    exits 2 agent $line >../started
    said 'belay.profile.p.allow'
    not test -s ../started
  done
  CLAUDE_CODE_SIMPLE=1 exits 2 agent claude
  CLAUDE_CODE_SIMPLE=0 agent claude
  agent claude -p --model=small -- --bare
  agent hermes chat -Qq gateway
  agent codex -c model=x -m apply
}

test_codexs_rules_are_ignored_only_if_none_of_them_restricts() {
  set_ tools Edit
  mkdir -p .codex/rules ~/.codex/rules
  echo 'prefix_rule(pattern=["make"])' >.codex/rules/a.rules
  exits 2 agent codex
  said a.rules
  agent codex exec go | grep -e --ignore-rules
  echo 'prefix_rule(pattern=["rm"], decision="forbidden")' >~/.codex/rules/b.rules
  exits 2 agent codex exec go
  rm .codex/rules/a.rules
  agent codex exec go >../flags
  not grep -e --ignore-rules ../flags
  printf '\357\273\277[mcp_servers.a]\r\ncommand = "x"\r\n' >~/.codex/config.toml
  agent codex | grep 'mcp_servers=.*enabled = false'
  echo '[mcp_servers' >~/.codex/config.toml
  exits 1 agent codex
  said config.toml
}
