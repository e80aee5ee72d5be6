//! Profiles, with stand-ins that print their arguments. They are run by path, so no real agent is.

#[track_caller]
fn story(script: &str) {
    let stand_ins = r#"for name in claude codex hermes; do hook "$WORLD/bin/$name" 'echo "$@"'; done
        set_() { git config "belay.profile.p.$1" "$2"; }
        agent() { belay run t --profile p -- "$WORLD/bin/$1" "${@:2}"; }"#;
    super::story(&format!("{stand_ins}\n{script}"));
}

#[test]
fn each_agent_gets_its_own_flags_before_the_prompt() {
    story(
        r#"set_ tools 'Read, Edit'; set_ checkpoints false
        is "$(agent claude go)" "--restricted --tools Read,Edit --strict-mcp-config --permission-mode acceptEdits go"
        is "$(agent codex exec go)" "--sandbox workspace-write exec go"
        set_ tools Read; is "$(agent codex)" "--sandbox read-only --ask-for-approval never"
        set_ tools file; is "$(agent hermes chat -q go)" "chat --toolsets file -q go""#,
    );
}

#[test]
fn a_mistake_never_starts_the_command() {
    story(
        r#"exits 2 agent claude; said "no profile p"
        set_ confined true; exits 2 agent claude; said p.confined
        git config --unset belay.profile.p.confined; set_ confine maybe; exits 1 agent claude
        set_ confine false; exits 2 agent claude --permission-mode=auto; exits 2 agent codex -sdanger-full-access
        set_ approveWrites true; refused not-approved belay run t --profile p -- touch a
        exits 1 belay drop t"#,
    );
}

#[test]
fn a_confined_command_cannot_write_outside_or_is_not_started() {
    story(
        r#"set_ confine true; mkdir ~/state; set_ writable '~/state'; echo mine >../outside
        if belay run t --profile p -- touch a 2>"$ERR"; then
          belay run t --profile p -- sh -ec 'mkdir d; mv a d; touch ~/state/s; mktemp >/dev/null'
          for write in 'echo x >../outside' 'rm ../outside' 'ln -s ../outside l; echo x >>l'; do
            not belay run t --profile p -- sh -c "$write"
          done
          hook ../bin/claude 'echo x >../outside'; set_ tools Bash; not agent claude
          is "$(cat ../outside)" mine
        else
          said Landlock; not test -e a
        fi"#,
    );
}
