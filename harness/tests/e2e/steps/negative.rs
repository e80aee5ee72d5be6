//! Every way to say "never" can fail, and does not hold for another reason than the one meant.

use docanary::receipt::{Gap, Status};

use super::{judged, judged_under, run_of, verify_under};
use crate::support::Project;

#[test]
fn absent_sees_what_a_pattern_or_the_home_folder_means() {
    let made = "{write: {d/e/x.tmp: a, ~/.rc: a, l: {link: d}, gone.lnk: {link: nowhere}}}";
    let absent = |path: &str| format!("{made}, {{file: '{path}', absent: true}}");
    let passing = ["*.tmp", "d/*.tmp", "no/**", "~/*.x", "a[", "a.txt/*"].map(absent);
    let failing = [
        "~/.rc",
        "~/.*",
        "**/*.tmp",
        "l/*/x.tmp",
        "*.{lnk,x}",
        "d/?/",
        "${SANDBOX}/*/[ab].txt",
    ]
    .map(absent);
    judged(
        &passing.each_ref().map(String::as_str),
        &failing.each_ref().map(String::as_str),
    );
    judged(
        &["{run: 'echo \"*\"', save: NAME}, {file: $NAME, absent: true}"],
        &["{run: ':', save: DIR}, {file: $DIR/a.txt, absent: true}"],
    );
}

#[test]
fn a_tilde_is_the_home_folder_in_every_path() {
    let steps = "[{run: cat ~/f, stdout: x}, {write: {l: {link: ~/f}}}, {file: l, is: x, link: ~/f}, \
        {run: git init -q, in: '~'}, {git: '~'}, {unchanged: [~/f], during: [{run: ':'}]}]";
    Project::with_canary(&format!("{{fixture: f, subjects: [], steps: {steps}}}"))
        .write("fixtures/f.yaml", "files: {~/f: x}")
        .verdict(0);
}

#[test]
fn is_leaves_out_one_line_end_and_matches_names_a_carriage_return() {
    judged(
        &[r#"{run: 'printf "a\n\n"', stdout: {is: "a\n"}}"#],
        &[
            r#"{run: 'printf "a\n\n"', stdout: {is: a}}"#,
            r#"{run: 'printf "\n\n"', stdout: {is: ''}}"#,
        ],
    );
    let run = run_of(r#"steps: [{run: 'printf "a\r\n"', stdout: {matches: ^a$}}]"#);
    assert!(run.reason.unwrap().contains("carriage return"));
}

#[test]
fn lacks_sees_its_own_env_and_through_colours() {
    judged_under(
        2,
        &["{run: echo b, env: {T: a}, stdout: {lacks: $T}}"],
        &[
            "{run: echo a, env: {T: a}, stdout: {lacks: $T}}",
            "{race: 1, run: echo a, env: {T: a}, stdout: {lacks: $T}}",
            "{start: p, run: echo a, env: {T: a}}, {wait: p, stdout: {lacks: $T}}",
            r#"{run: 'printf "\e[31merror\e[0m: x"', stdout: {lacks: 'error: x'}}"#,
        ],
    );
}

#[test]
fn a_variable_that_is_not_set_is_an_error_where_it_would_never_be_found() {
    let canaries = [
        "{run: ':', stdout: {lacks: $NOPE}}",
        "{run: ':', env: {T: a}}, {file: $T, absent: true}",
        "{file: $(pwd)/a.txt, absent: true}",
        "{serve: S}, {requests: S, where: {path: $NOPE}, count: 0}",
    ];
    let canaries = canaries.map(|it| format!("steps: [{it}]"));
    for (version, status) in [(1, Status::Pass), (2, Status::Error)] {
        for claim in verify_under(version, &canaries).claims {
            assert_eq!(claim.status, status, "{}: {:?}", claim.id, claim.reason);
        }
    }
}

#[test]
fn a_script_that_never_came_to_the_program_is_no_refusal() {
    judged_under(
        2,
        &[
            "{run: cat missing, exit: nonzero}",
            "{run: '! grep -s secret missing.log'}",
            "{run: cd missing, exit: 1, stderr: No such file}",
        ],
        &[
            "{run: cat <missing, exit: nonzero}",
            "{run: cd missing; false, exit: 1}",
            "{run: no-such-program | grep a, exit: 1}",
            "{run: no-such-program | grep a, exit: 1, tty: true}",
            "{run: '! no-such-program'}",
            "{run: '! grep -q secret missing.log'}",
            "{run: grep -q secret missing.log, exit: nonzero}",
            "{run: 'if no-such-program; then exit 1; fi'}",
            "{run: sh missing.sh, exit: nonzero}",
            "{run: 'false (', exit: 2}",
            "{race: 1, run: cat <missing, exits: {1: 1}}",
            "{start: p, run: cat <missing}, {wait: p, exit: nonzero}",
        ],
    );
}

#[test]
fn no_request_means_none() {
    let sends = |text: &str| {
        format!(
            r#"{{serve: S}}, {{run: 'printf "{text}" >/dev/tcp/127.0.0.1/${{S##*:}}', save: NONE}}"#
        )
    };
    let post = |header: &str, length: u8| {
        sends(&format!(
            r"POST / HTTP/1.1\r\n{header}\r\nContent-Length: {length}\r\n\r\nab"
        ))
    };
    let keyed = post("X-Api-Key: Secret", 2);
    let none = |sent: &str, filter: &str| {
        format!("{sent}, {{requests: S, where: {{{filter}}}, count: 0}}")
    };
    judged(
        &[
            &none(&keyed, "headers: Authorization"),
            &none(&keyed, "headers: 'x-api-key: secret'"),
        ],
        &[
            &none(&keyed, "headers: X-API-Key"),
            &none(&keyed, "headers: 'X-Api-Key: Secret'"),
            &none(&keyed, "headers: {matches: '^X-Api-'}"),
            &none(&keyed, "path: $NONE"),
            &none(&keyed, "path: $S/"),
            &none(&post("A: b", 9), "method: post"),
            &none(&post("Content-Encoding: gzip", 2), "body: secret"),
            &none(&sends(r"\26\3\1 hello\r\n"), ""),
            &(post("Content-Encoding: gzip", 2) + ", {requests: S, body: {lacks: secret}}"),
        ],
    );
}

#[test]
fn what_a_sparse_checkout_leaves_out_is_not_deleted() {
    let sparse = "{run: git sparse-checkout set --no-cone /a.txt}, {file: b.txt, absent: true}";
    judged(
        &[&format!("{sparse}, {{git: ., clean: true}}")],
        &[&format!(
            "{sparse}, {{run: rm a.txt}}, {{git: ., clean: true}}"
        )],
    );
}

#[test]
fn optional_excuses_only_what_was_asked_for_up_to_there() {
    for (fixture, own, gap) in [
        ("needs: [nowhere], optional: rare", "", Gap::Optional),
        ("needs: [nowhere]", "optional: rare, ", Gap::Optional),
        ("optional: rare", "needs: [nowhere], ", Gap::Unmet),
        (
            "needs: [nowhere], optional: rare",
            "needs: [nor], ",
            Gap::Unmet,
        ),
    ] {
        let project =
            Project::with_canary(&format!("{{fixture: f, {own}steps: [{{run: greet}}]}}"));
        project.write("fixtures/f.yaml", format!("{{{fixture}}}"));
        let claim = project.verdict(i32::from(gap == Gap::Unmet));
        assert_eq!(claim.runs[0].gap, Some(gap), "{fixture} {own}");
    }
}

#[test]
fn seeing_the_notes_of_a_stand_in_is_no_catch() {
    let project = Project::with_canary("steps: [{unchanged: [$SANDBOX], during: [{run: greet}]}]");
    assert_eq!(project.verdict(1).status, Status::Vacuous);
}

#[test]
fn finding_the_null_stand_in_gone_is_no_catch() {
    let banner = "{start: s, run: greet}, {await: s, stdout: hello}";
    for (more, under_2) in [
        ("", Status::Vacuous),
        (
            ", {send: s, line: a}, {kill: s}, {wait: s}",
            Status::Vacuous,
        ),
        (
            ", {send: s, line: ping}, {await: s, stdout: ping}",
            Status::Pass,
        ),
    ] {
        let project = Project::with_canary(&format!("steps: [{banner}{more}]"));
        project.write("bin/greet", "#!/bin/sh\necho hello\nexec cat\n");
        project.verdict(0);
        project.append("docanary.yaml", "version: 2\n");
        let claim = project.verdict(i32::from(under_2 != Status::Pass));
        assert_eq!(claim.status, under_2, "{more}");
    }
}
