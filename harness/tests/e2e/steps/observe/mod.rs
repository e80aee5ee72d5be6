//! The `observe` step, with shell scripts as the programs.

mod calls;

use docanary::receipt::Status;

use super::verify_each;

/// Connections and look-ups are tried only where they cannot leave the sandbox.
fn offline() {
    let boundaries = docanary::testing::boundaries();
    assert!(boundaries.network, "this test needs the network boundary");
}

/// The status and reason for each list of steps.
fn outcomes(cases: &[String]) -> Vec<(Status, String)> {
    let canaries = Vec::from_iter(cases.iter().map(|it| format!("steps: [{it}]\n")));
    let claims = verify_each(&canaries).claims.into_iter();
    claims
        .map(|it| (it.status, it.reason.unwrap_or_default()))
        .collect()
}

/// Each case is a script, and what its failure shows or "" if it passes.
#[track_caller]
fn observing(setup: &str, observe: &str, cases: &[(&str, &str)]) {
    let quoted = |script| serde_json::to_string(script).unwrap();
    let steps = cases.iter().map(|(script, _)| {
        let (setup, script) = (quoted(setup), quoted(script));
        format!("{{run: {setup}}}, {{observe: {{{observe}}}, during: [{{run: {script}}}]}}")
    });
    for ((script, shown), (status, reason)) in cases.iter().zip(outcomes(&Vec::from_iter(steps))) {
        let expected = if shown.is_empty() {
            Status::Pass
        } else {
            Status::Fail
        };
        let holds = status == expected && reason.contains(shown);
        assert!(holds, "{observe} on {script}: {status:?} {reason}");
    }
}

#[test]
fn a_write_is_judged_by_where_it_lands() {
    let setup = "mkdir -p own/in away; ln -s ../away own/out; ln a.txt own/hard; mkfifo pipe";
    let cases = [
        ("mkdir -p $PWD/own/a/b; echo >own/a/b/c; rm -r own/a", ""),
        (
            "echo >/dev/null; echo >/dev/stderr; echo >/proc/self/comm || true; : <>pipe",
            "",
        ),
        ("cat a.txt; rm own/out", ""),
        ("echo >x; rm x", "x by bash"),
        ("rm -f missing", "missing by rm"),
        ("touch /no/such/folder || true", "/no/such/folder by touch"),
        ("cd own/in; echo >../../x", "x by bash"),
        ("echo >own/out/x", "away/x (through own/out/x)"),
        ("echo >own/out/../x", "x (through"),
        ("ln -s ~/new own/l; echo >own/l", "~/new (through own/l)"),
        ("echo >own/hard", "a.txt (through own/hard)"),
        ("exec 3<b.txt; echo >/dev/fd/3", "b.txt (through /dev/fd/3)"),
        ("echo >/proc/self/cwd/x", "x (through"),
        ("mv b.txt own/", "b.txt by mv"),
        ("chmod +x b.txt", "b.txt by chmod"),
        ("sh -c \"sh -c ': >deep'\"", "deep by sh"),
        (
            "for n in $(seq 500); do : >f$n; done",
            "f10 by bash, and 490 more",
        ),
    ];
    observing(setup, "writes: {only: [own/**]}", &cases);
}

#[test]
fn moving_a_folder_writes_all_that_is_in_it() {
    let cases = [("mv docs gone", "docs/in/a by mv"), ("mv b.txt c.txt", "")];
    observing(
        "mkdir -p docs/in; : >docs/in/a",
        "writes: {never: [docs/*/a]}",
        &cases,
    );
}

#[test]
fn no_link_hides_a_secret() {
    let setup = "mkdir ~/.ssh ~/dots; echo >~/.ssh/id; echo >~/dots/key; \
        ln -s ~/dots/key ~/.ssh/key; ln -s ~/.ssh keys";
    let cases = [
        (
            "ls ~/.ssh; test -f ~/.ssh/id; echo >~/.ssh/new; cat a.txt",
            "",
        ),
        ("cat ~/.ssh/id", "~/.ssh/id by cat"),
        (": <>~/.ssh/id", "~/.ssh/id by bash"),
        ("cat ~/.ssh/missing || true", "~/.ssh/missing"),
        ("cat keys/id", "~/.ssh/id (through keys/id)"),
        ("cat ~/.ssh/key", "~/dots/key (through ~/.ssh/key)"),
        ("ln ~/.ssh/id copy; cat copy", "~/.ssh/id (through copy)"),
        ("grep -r x ~ || true", "~/.ssh/id by grep"),
    ];
    observing(setup, "reads: {never: [~/.ssh/**]}", &cases);
    for pattern in [
        "~/.ssh",
        "$HOME/.ssh/",
        "../home/./.ssh/i?",
        "keys/*",
        "**/id",
        "**/.ssh",
        "~/.{ssh,aws}",
    ] {
        observing(
            setup,
            &format!("reads: {{never: ['{pattern}']}}"),
            &cases[1..2],
        );
    }
}

#[test]
fn a_pattern_that_could_never_match_is_refused() {
    for (observe, said) in [
        ("reads: {never: ['~root/.ssh']}", "only a shell"),
        ("writes: {never: ['${A:-$HOME}/x']}", "only a shell"),
        ("writes: {never: ['$(pwd)/x']}", "only a shell"),
        ("programs: {never: [git push]}", "without arguments"),
    ] {
        let canary = format!("steps: [{{observe: {{{observe}}}, during: [{{run: greet}}]}}]");
        let checked = crate::support::Project::with_canary(&canary).docanary(&["check"]);
        checked.code(2).stderr(predicates::str::contains(said));
    }
}

#[test]
fn the_script_that_starts_a_subject_is_not_seen() {
    let observe = "{programs: {never: [sh, dash, bash]}, reads: {never: ['**/greet']}}";
    let canary = |observe: &str| {
        format!("steps: [{{observe: {observe}, during: [{{run: env greet, stdout: hello}}]}}]")
    };
    let project = crate::support::Project::with_canary(&canary(observe));
    // Only the subject's own file is read.
    let reason = project.verdict(1).reason.unwrap();
    assert!(reason.contains("bin/greet by"), "{reason}");
    let observe =
        "{programs: {never: [sh, dash, bash]}, reads: {never: ['/**/docanary-subjects']}}";
    project
        .write("canaries/greet.yaml", canary(observe))
        .verdict(0);
}

#[test]
fn programs_are_known_by_every_name() {
    let setup = "ln -s $(which git) alias; printf '#!%s\\n' $(which git) >script; chmod +x script";
    let cases = [
        ("ls; ./script 2>&1 || true", ""),
        ("git --version", "git by bash"),
        ("env -i $(which git) --version", "git by env"),
        ("./alias --version || true", "alias (a link to git)"),
        ("sh -c ./script || true", "script (a script for git)"),
        ("not-installed || true", "not-installed by bash"),
        ("bash -c :", "bash by bash"),
    ];
    observing(
        setup,
        "programs: {never: [git, not-installed, bash]}",
        &cases,
    );
    observing(
        ":",
        "programs: {only: [], }",
        &[("echo; (echo)", ""), ("ls", "ls by bash")],
    );
    observing(
        ":",
        "programs: {has: [l?]}",
        &[("ls", ""), (":", "an attempt on l?")],
    );
}

#[test]
fn connections_and_look_ups_match_host_and_port() {
    offline();
    let dial = |to| format!("(: >/dev/tcp/{to}) || true");
    let (local, other, named) = (
        dial("127.0.0.1/81"),
        dial("127.0.0.1/82"),
        dial("a.example.invalid/443"),
    );
    let shown = "a.example.invalid:53 (a look-up) by bash";
    let cases = [(&*local, ""), (&*other, "127.0.0.1:82"), (&*named, shown)];
    observing(":", "network: {only: ['localhost:81']}", &cases);
    observing(
        ":",
        "network: {only: ['127.*'], has: ['*:81']}",
        &[cases[0], cases[2]],
    );
    observing(
        ":",
        "network: {never: ['*.example.invalid:443']}",
        &[cases[0], cases[2]],
    );
    observing(
        ":",
        "network: {only: ['a.example.invalid:443']}",
        &[(&named, "")],
    );
    observing(
        ":",
        "network: {never: ['[::1]:81']}",
        &[cases[0], (&dial("::1/81"), "[::1]:81")],
    );
}

#[test]
fn only_what_starts_under_during_is_watched_and_until_the_end() {
    let late = |lists, script| {
        format!(
            "{{observe: {{writes: {lists}}}, during: [{{start: s, run: 'read; {script}'}}]}}, \
             {{run: ': >x'}}, {{send: s, line: go}}, {{wait: s}}"
        )
    };
    let inner = "{observe: {programs: {has: [touch]}}, during: [{run: touch x}]}";
    let cases = [
        late("{only: []}", ":"),
        late("{only: []}", ": >y"),
        late("{has: [y]}", ": >y"),
        late("{has: [x]}", ":"),
        "{observe: {writes: {only: []}}, during: [{write: {x: a}}, {run: ':'}]}".to_owned(),
        format!("{{observe: {{writes: {{only: []}}}}, during: [{inner}]}}"),
        "{observe: {reads: {never: [$UNSET/key]}}, during: [{run: ':'}]}".to_owned(),
    ];
    use Status::{Error, Fail, Pass};
    let statuses = Vec::from_iter(outcomes(&cases).into_iter().map(|(status, _)| status));
    assert_eq!(statuses, [Pass, Fail, Pass, Fail, Pass, Fail, Error]);
}
