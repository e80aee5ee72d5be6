//! How processes start, talk and end.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Instant;

use rustix::process::{Pid, test_kill_process};

use super::{HOST, far, run, setup, sh, with_sandbox};
use crate::sandbox::{Cancel, Ending, Event, Host, Input, Reach, Sandbox, Spawn};

fn exited(code: i32) -> Ending {
    Ending::Exited(ExitStatus::from_raw(code << 8))
}

fn next_output(sandbox: &mut Sandbox) -> String {
    match sandbox.next_event(far()).unwrap() {
        Event::Output { bytes, .. } => String::from_utf8(bytes).unwrap().trim().into(),
        other => panic!("{other:?}"),
    }
}

fn next_exit(sandbox: &mut Sandbox) -> ExitStatus {
    loop {
        match sandbox.next_event(far()).unwrap() {
            Event::Exited { status, .. } => return status,
            Event::Output { .. } => {}
            other => panic!("{other:?}"),
        }
    }
}

fn lives(pid: &str) -> bool {
    test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_ok()
}

#[test]
fn scripts_are_strict_and_have_no_input() {
    with_sandbox(|mut sandbox| {
        for script in ["cat\nfalse\ntrue", "false | cat", "trap 'echo' EXIT; false"] {
            assert_eq!(run(&mut sandbox, &Spawn::script(script)).0, exited(1));
        }
        assert_eq!(run(&mut sandbox, &Spawn::script("-x")).0, exited(127));
    });
}

#[test]
fn a_script_runs_under_bash_however_simple_it_is() {
    with_sandbox(|mut sandbox| {
        for script in ["printenv SHLVL", "uname; printenv _"] {
            let commented = format!("{script} # a comment");
            assert_eq!(sh(&mut sandbox, script), sh(&mut sandbox, &commented));
        }
    });
}

#[test]
fn a_process_inherits_only_its_standard_streams() {
    with_sandbox(|mut sandbox| {
        let script = "for fd in {3..40}; do if [ -e /dev/fd/$fd ]; then echo $fd; fi; done; trap";
        assert_eq!(sh(&mut sandbox, script), "");
    });
}

#[test]
fn floods_on_every_pipe_at_once_arrive_whole() {
    with_sandbox(|mut sandbox| {
        let script = "head -c 5000000 /dev/zero >&2; cat";
        let spawn = Spawn::script(script).input(Input::Bytes(vec![b'x'; 3_000_000]));
        let (ending, output) = run(&mut sandbox, &spawn);
        assert_eq!((ending, output.len()), (exited(0), 8_000_000));
    });
}

#[test]
fn a_child_that_holds_the_pipe_delays_nothing_and_ends_with_the_sandbox() {
    with_sandbox(|mut sandbox| {
        // Job control gives the outer subshell a group of its own, as a daemon has.
        let script = "set -m; (trap '' TERM HUP; (sleep 600 & echo $! >pid; wait) & wait) &
            until [ -s pid ]; do :; done; cat pid";
        let daemon = sh(&mut sandbox, script);
        assert!(lives(&daemon));
        drop(sandbox);
        assert!(!lives(&daemon) || !HOST.boundaries().processes);
    });
}

#[test]
fn the_deadline_holds_against_endless_output() {
    with_sandbox(|mut sandbox| {
        let ending = sandbox.run(&Spawn::script("yes"), Instant::now(), |_, _| {});
        assert_eq!(ending.unwrap(), Ending::TimedOut);
    });
}

#[test]
fn cancelling_wakes_sandboxes_and_builds() {
    let host = Host::new(Cancel::new().unwrap()).unwrap();
    let mut sandbox = host.sandbox(&setup(None)).unwrap();
    let waits = Spawn::script("echo $$; exec sleep 600");
    std::thread::scope(|scope| {
        let canary = scope.spawn(|| sandbox.run(&waits, far(), |_, _| {}));
        let mut pid = String::new();
        let build = host.run_unconfined(&waits, None, |_, bytes| {
            pid = String::from_utf8_lossy(bytes).trim().into();
            host.cancel().cancel();
        });
        assert_eq!(build.unwrap(), Ending::Cancelled);
        assert!(!lives(&pid));
        assert_eq!(canary.join().unwrap().unwrap(), Ending::Cancelled);
    });
}

#[test]
fn a_background_process_can_be_talked_to_and_signalled() {
    with_sandbox(|mut sandbox| {
        let cat = Spawn::program("cat").input(Input::Open);
        let (first, second) = (sandbox.spawn(&cat).unwrap(), sandbox.spawn(&cat).unwrap());
        sandbox.send(first, b"hello\n");
        assert_eq!(next_output(&mut sandbox), "hello");
        sandbox.signal(first, libc::SIGINT, Reach::Group).unwrap();
        assert_eq!(next_exit(&mut sandbox).signal(), Some(libc::SIGINT));
        sandbox.signal(first, libc::SIGINT, Reach::Process).unwrap();
        sandbox.close_input(second);
        assert!(next_exit(&mut sandbox).success());
    });
}

#[test]
fn racers_all_run_and_a_syntax_error_holds_nobody_up() {
    with_sandbox(|mut sandbox| {
        for (script, expected) in [("mkdir won || exit 3", [0, 3, 3, 3]), ("fi", [2; 4])] {
            let racers = sandbox.race(&Spawn::script(script), 4, far()).unwrap();
            let ends = racers.iter().map(|_| next_exit(&mut sandbox).code());
            let mut codes = Vec::from_iter(ends.flatten());
            codes.sort_unstable();
            assert_eq!(codes, expected);
        }
    });
}

#[test]
fn a_file_is_awaited_in_folders_that_do_not_exist_yet() {
    with_sandbox(|mut sandbox| {
        let path = sandbox.repo().join("a/b/done");
        sandbox.watch(&path).unwrap();
        let script = "mkdir a; mkdir a/b; touch a/b/done; echo yes >>a/b/done; exec sleep 600";
        sandbox.spawn(&Spawn::script(script)).unwrap();
        while !std::fs::read(&path).is_ok_and(|bytes| bytes == b"yes\n") {
            assert_eq!(sandbox.next_event(far()).unwrap(), Event::Changed);
            sandbox.watch(&path).unwrap();
        }
    });
}

#[test]
fn what_cannot_start_says_why() {
    with_sandbox(|mut sandbox| {
        for (spawn, cause) in [
            (Spawn::program("no-such-program"), "cannot find"),
            (Spawn::script(":").dir("gone"), "no folder `gone`"),
            (Spawn::script(":").env("A", "\0"), "variable A holds a NUL"),
            (Spawn::script(":".repeat(3 << 20)), "too long"),
            (Spawn::script(":".repeat(5 << 20)), "too long"),
        ] {
            let problem = sandbox.spawn(&spawn).unwrap_err();
            assert!(problem.message.contains(cause), "{problem}");
        }
        sh(&mut sandbox, ":");
    });
}

#[test]
fn a_listener_is_reached_from_inside() {
    with_sandbox(|mut sandbox| {
        let listener = sandbox.listen().unwrap();
        let port = listener.local_addr().unwrap().port();
        let server = std::thread::spawn(move || {
            let (mut client, _) = listener.accept().unwrap();
            client.read_exact(&mut [0; 4]).unwrap();
            client.write_all(b"pong").unwrap();
        });
        let script = format!("exec 3<>/dev/tcp/127.0.0.1/{port}; printf ping >&3; cat <&3");
        assert_eq!(sh(&mut sandbox, &script), "pong");
        server.join().unwrap();
    });
}

#[test]
fn the_boundaries_that_are_reported_are_the_ones_that_hold() {
    let outside = tempfile::tempdir().unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    with_sandbox(|mut sandbox| {
        let mut refused = |script: String| run(&mut sandbox, &Spawn::script(script)).0 != exited(0);
        let writes = refused(format!("touch '{}/f'", outside.path().display()));
        assert_eq!(writes, HOST.boundaries().writes);
        let network = refused(format!(": </dev/tcp/127.0.0.1/{port}"));
        assert_eq!(network, HOST.boundaries().network);
        assert!(!refused(
            "mkdir d; : >f; mv f d; : >/dev/null >/dev/stderr".into()
        ));
        assert!(refused(": </dev/tty".into()));
    });
}

#[test]
fn the_end_of_a_short_wait_is_not_that_of_the_next() {
    with_sandbox(|mut sandbox| {
        let script = Spawn::script("echo ready; sleep 0.2; exit 3");
        sandbox.spawn(&script).unwrap();
        // Each of these looks is past its deadline, the one that finds the output too.
        while sandbox.next_event(Instant::now()).unwrap() == Event::TimedOut {}
        assert_eq!(next_exit(&mut sandbox).code(), Some(3));
    });
}
