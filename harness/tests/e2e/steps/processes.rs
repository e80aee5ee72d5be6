//! `run`, `race` and the steps for background processes.

use docanary::receipt::Status;

use super::{judged, run_of};
use crate::support::Project;

#[test]
fn exit_codes() {
    judged(
        &[
            "{run: true}",
            "{run: exit 3, exit: 3}",
            "{run: exit 3, exit: nonzero}",
            "{run: echo 3, save: N}, {run: exit 3, exit: $N}",
            "{run: [exit 3, exit 3], exit: 3}",
            "{run: echo a >no/file, exit: 1, stderr: No such file}",
        ],
        &[
            "{run: false}",
            "{run: true, exit: 3}",
            "{run: true, exit: nonzero}",
            "{run: no-such-program, exit: nonzero}",
            "{run: ./a.txt, exit: nonzero}",
            "{run: kill -KILL $$, exit: nonzero}",
            "{run: kill -KILL $$, exit: 137}",
            "{run: 'sh -c \"kill -KILL \\$$\"; true', exit: nonzero}",
            "{run: [true, false, true]}",
            "{run: false | cat}",
            "{run: 'for n in no a; do ls $n.txt; done; echo fine'}",
            "{run: echo $UNSET}",
            "{run: \"trap 'echo bye' EXIT; false\"}",
            "{run: \"cat >/dev/null\\nfalse\"}",
            "{run: true, in: nowhere}",
        ],
    );
}

#[test]
fn matchers() {
    judged(
        &[
            "{run: echo one two, stdout: two}",
            "{run: echo one >&2, stderr: {is: one}, stdout: {is: ''}}",
            "{run: echo one, stdout: {is: \"one\\n\"}}",
            "{run: echo 1.10, stdout: {is: 1.10}}",
            "{run: echo one two, stdout: {has: [one, two], lacks: three}}",
            "{run: seq 3, stdout: {matches: '^2$'}}",
            "{run: echo ' x ', save: X}, {run: echo \"<$X>\", stdout: {is: '<${X}>'}}",
            "{run: 'echo \\$NOPE', stdout: {is: $NOPE}}",
            "{run: cat, stdin: fed, stdout: {is: fed}}",
            "{run: echo $A, env: {A: $HOME}, stdout: /home}",
            "{run: pwd, in: .., stdout: {is: $SANDBOX}}",
            r"{run: 'printf ''\377a''', stdout: a}",
        ],
        &[
            "{run: echo one, stdout: two}",
            "{run: echo one, stderr: one}",
            "{run: echo one two, stdout: {is: one}}",
            "{run: printf one, stdout: {is: \"one\\n\"}}",
            r"{run: 'printf ''one\r\n''', stdout: {is: one}}",
            "{run: echo one, stdout: {has: [one, two]}}",
            "{run: echo one, stdout: {has: one, lacks: ne}}",
            "{run: echo 12, stdout: {matches: '^2$'}}",
            "{run: echo 12, stdout: {matches: '^$'}}",
            "{run: true, save: EMPTY}, {run: echo one, stdout: $EMPTY}",
        ],
    );
}

#[test]
fn long_output_is_judged_whole_or_refused() {
    let flood =
        |matcher| format!("{{run: 'head -c 9000000 /dev/zero; echo end', stdout: {matcher}}}");
    let (has, lacks) = (flood("{has: end, lacks: other}"), flood("{lacks: end}"));
    judged(&[&has], &[&lacks]);
    let run = run_of(&format!("steps: [{}]", flood("{matches: '\\x00'}")));
    assert!(run.reason.unwrap().contains("too much to judge"));
    let kept = &run.steps[0].stdout;
    assert!(kept.len() <= 64 << 10 && kept.contains("cut") && kept.ends_with("end\n"));
}

#[test]
fn background_processes() {
    let echo = "{start: p, run: 'while read -r l; do echo \"got $l\"; done'}";
    let sleeper = "{start: p, run: 'echo up; sleep 600'}, {await: p, stdout: up}";
    judged(
        &[
            &format!("{echo}, {{send: p, line: a}}, {{await: p, stdout: got a}}, {{wait: p}}"),
            &format!("{sleeper}, {{kill: p}}, {{wait: p}}"),
            &format!("{sleeper}, {{kill: p, signal: 9}}, {{wait: p, exit: 137}}"),
            &format!("{sleeper}, {{kill: p, signal: INT}}, {{wait: p, exit: nonzero}}"),
            "{start: p, run: 'mkdir d; echo x >d/f; sleep 600'}, {await: p, file: d/f, has: x}",
            "{start: p, run: 'echo no >&2; exit 3'}, {wait: p, exit: 3, stderr: no}",
        ],
        &[
            "{start: p, run: echo a}, {await: p, stdout: b}",
            "{start: p, run: true}, {await: p, file: never}",
            "{start: p, run: echo a}, {await: p, stdout: a}, {await: p, stdout: a}",
            "{start: p, run: exit 3}, {wait: p}",
            "{start: p, run: kill $$}, {wait: p, exit: nonzero}",
            "{start: p, run: true}, {wait: p}, {kill: p}",
            "{start: p, run: true}, {wait: p}, {send: p, line: a}",
            &format!("{sleeper}, {{kill: p}}, {{wait: p, exit: 0}}"),
        ],
    );
}

#[test]
fn races() {
    judged(
        &[
            "{race: 8, run: mkdir lock || exit 3, exits: {0: 1, 3: 7}}",
            "{race: 3, run: exit $COPY, exits: {1: 1, nonzero: 2}}",
            "{race: 2, run: echo c$COPY, stdout: {has: [c1, c2]}}",
        ],
        &[
            "{race: 8, run: true, exits: {0: 1, 3: 7}}",
            "{race: 2, run: test $COPY = 1}",
        ],
    );
}

#[test]
fn steps_stop_at_the_first_failure_which_keeps_its_output() {
    let run = run_of(
        "steps:\n  - run: echo quiet\n  - {name: second, run: 'echo loud; false'}\n  - run: true\n",
    );
    let seen: Vec<_> = run
        .steps
        .iter()
        .map(|it| (it.line, it.ok, &*it.stdout))
        .collect();
    assert_eq!(seen, [(3, true, ""), (4, false, "loud\n")]);
    assert_eq!(
        run.reason.unwrap(),
        "step `second`: exit: expected 0, observed 1"
    );
}

#[test]
fn a_failed_setup_is_no_verdict_and_a_todo_is_a_failure() {
    let run = run_of("setup: [{run: exit 1}]\nsteps: [{run: true}]\n");
    assert_eq!(run.status, Status::Error);
    assert!(run.reason.unwrap().starts_with("setup step `exit 1`"));
    judged(&[], &["{todo: check the lock}"]);
}

#[test]
fn a_fixture_lends_its_timeout_through_from() {
    let project = Project::with_canary("{fixture: derived, steps: [{run: sleep 30}]}");
    project
        .write("fixtures/hasty.yaml", "timeout: 50ms")
        .write("fixtures/derived.yaml", "from: hasty");
    let reason = project.verdict(1).reason.unwrap();
    assert!(reason.contains("50ms"), "{reason}");
}

#[test]
fn a_crash_in_the_background_needs_no_wait() {
    let ending_with = |end: &str| {
        format!(
            "{{start: p, run: 'echo $$ >pid; {end}'}}, \
             {{run: 'until test -s pid && ! kill -0 $(<pid); do :; done'}}"
        )
    };
    judged(
        &[
            &ending_with("exit 3"),
            &ending_with("kill -KILL $$"),
            &(ending_with("exit 127") + ", {wait: p, exit: 127}"),
        ],
        &[
            &ending_with("kill -SEGV $$"),
            &ending_with("exit 134"),
            &ending_with("no-such-program"),
            &(ending_with("exit 134") + ", {start: p, run: cat}"),
        ],
    );
}
