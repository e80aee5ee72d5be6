//! Shapes of canary whose verdict would depend on which process is quicker.

use super::judged;

/// Keeps a script busy for some milliseconds, as a slow machine would.
const WORK: &str = "for ((i = 0; i < 5000; i++)); do :; done";

#[test]
fn a_process_comes_to_rest_before_it_is_judged() {
    let slow = |steps: &str| steps.replace("WORK", WORK);
    let passing = [
        "{start: p, run: 'WORK; trap \"exit 3\" TERM; sleep 60 & wait'}, {kill: p}, {wait: p, exit: 3}",
        "{start: p, run: '{ WORK; echo a; } &'}, {await: p, stdout: a}",
        "{start: p, run: 'while :; do :; done'}",
    ];
    let failing = [
        "{start: p, run: 'WORK; no-such-server'}",
        "{start: p, run: 'WORK'}, {kill: p}",
        "{start: p, run: 'WORK'}, {send: p, line: a}",
        "{start: p, run: 'WORK; touch f; cat'}, {file: f, absent: true}",
        "{unchanged: ., during: [{start: p, run: 'WORK; touch f; cat'}]}",
        "{start: p, run: 'echo a; WORK; echo b; cat'}, {await: p, stdout: {has: a, lacks: b}}",
        "{start: p, run: 'touch f; WORK; echo b >f'}, {await: p, file: f, lacks: b}",
        "{run: '{ WORK; echo b; } &', stdout: {lacks: b}}",
        "{observe: {writes: {only: []}}, during: [{start: p, run: 'WORK; touch f; cat'}]}",
    ];
    judged(
        &passing.map(slow).each_ref().map(String::as_str),
        &failing.map(slow).each_ref().map(String::as_str),
    );
}
