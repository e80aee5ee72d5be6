//! `tty`, and `await` on a port.

use super::judged;

#[test]
fn a_terminal_has_all_three_streams() {
    judged(
        &[
            r#"{run: 'test -t 0; test -t 1; test -t 2; stty size >/dev/tty; echo $TERM >&2',
                tty: true, stdout: {is: "24 80\nxterm-256color\n"}}"#,
            r#"{run: 'printf "a\r\nb\rc\r"', tty: true, stdout: {is: "a\nb\rc\r"}}"#,
            "{run: 'exec >/dev/null 2>&1 </dev/null; sleep 0.1; echo late >/dev/tty', tty: true, stdout: late}",
            r"{run: seq 100000, tty: true, stdout: {matches: '^99999\n100000\n\z'}}",
            "{run: 'cat >got', tty: true, stdin: unfinished}, {file: got, is: unfinished}",
            "{run: 'read -r answer', tty: true, exit: 1}",
            "{run: 'echo $TERM', tty: true, env: {TERM: vt100}, stdout: vt100}",
        ],
        &["{run: 'test -t 1'}", "{run: 'test -t 1', tty: false}"],
    );
}

#[test]
fn send_types_a_line() {
    let asks = |read| {
        format!(
            "{{start: s, tty: true, run: '{read} -p Word: w; echo got ${{#w}}'}}, \
             {{await: s, stdout: 'Word:'}}, {{send: s, line: hunter}}, \
             {{wait: s, stdout: {{has: got 6, lacks: hunter}}}}"
        )
    };
    let raw = "{start: s, tty: true, run: 'stty raw -echo; echo ready; head -c2 | od -c'}, \
        {await: s, stdout: ready}, {send: s, line: y}, {wait: s, stdout: 'y  \\r'}";
    judged(&[&asks("read -s"), raw], &[&asks("read")]);
}

#[test]
fn await_waits_for_a_port() {
    let port = "{serve: S}, {run: 'echo ${S##*:}', save: PORT}";
    judged(
        &[&format!(
            "{port}, {{start: s, run: sleep 60}}, {{await: s, port: $PORT}}"
        )],
        &["{start: s, run: sleep 0.2}, {await: s, port: 9}"],
    );
}
