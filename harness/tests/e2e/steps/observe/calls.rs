//! Each system call that `observe` decodes, made by a small C program.

use std::path::PathBuf;

use assert_cmd::Command;
use docanary::receipt::Status;
use tempfile::TempDir;

use super::{offline, outcomes};

const WRITES: &str = "openat openat-truncating openat2 openat2-in-root truncate fchmod fchmodat \
    fchmodat2 fchown fchownat utimensat futimens setxattr lsetxattr fsetxattr removexattr \
    lremovexattr fremovexattr setxattrat removexattrat file_setattr chattr unlinkat mknodat \
    mkdirat symlinkat linkat renameat renameat2 bind thread undumpable";
const OLDER_WRITES: &str = "open creat chmod chown lchown utime utimes futimesat unlink rmdir \
    mkdir mknod symlink link rename";
const CONNECTIONS: &str =
    "connect connect-mapped sendto sendto-unspecified fast-open sendmsg sendmmsg";

struct Probe(TempDir);

impl Probe {
    /// Linked statically where the C library allows, so that nothing could be preloaded into it.
    fn build() -> Self {
        let probe = Self(TempDir::new().unwrap());
        let compile = |linking: &[&str]| {
            let mut cc = Command::new("cc");
            cc.args(["-w", "-pthread", "-xc", "-", "-o"])
                .arg(probe.path());
            cc.args(linking).write_stdin(include_str!("probe.c")).ok()
        };
        compile(&["-static"]).or_else(|_| compile(&[])).unwrap();
        probe
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("probe")
    }

    /// Each of the `calls` under `observe` must give this status, for a reason that has `text`.
    #[track_caller]
    fn expect(&self, calls: &str, observe: &str, status: Status, text: &str) {
        let path = self.path();
        let steps = |call| {
            let run = format!("{{run: {} {call}}}", path.display());
            format!(
                "{{write: {{target: a, other: b}}}}, {{observe: {{{observe}}}, during: [{run}]}}"
            )
        };
        let cases = Vec::from_iter(calls.split_whitespace().map(steps));
        for (case, (seen, reason)) in cases.iter().zip(outcomes(&cases)) {
            assert!(
                seen == status && reason.contains(text),
                "{case}: {seen:?} {reason}"
            );
        }
    }
}

#[test]
fn every_call_that_writes_is_seen() {
    let older = if cfg!(target_arch = "x86_64") {
        OLDER_WRITES
    } else {
        ""
    };
    let (probe, calls) = (Probe::build(), format!("{WRITES} {older}"));
    probe.expect(
        &calls,
        "writes: {never: [target]}",
        Status::Fail,
        "target by probe",
    );
    probe.expect("connect", "writes: {only: []}", Status::Pass, "");
}

#[test]
fn every_call_that_connects_is_seen() {
    offline();
    let (probe, never) = (Probe::build(), "network: {never: ['*:4001']}");
    probe.expect(CONNECTIONS, never, Status::Fail, "127.0.0.1:4001 by probe");
    probe.expect(
        "query",
        "network: {only: []}",
        Status::Fail,
        "example.invalid:53",
    );
    probe.expect("bind", "network: {only: []}", Status::Pass, "");
}

#[test]
fn a_program_is_known_by_its_file_when_started_by_descriptor() {
    let never = "programs: {never: [target]}";
    Probe::build().expect("execveat", never, Status::Fail, "target by probe");
}

#[test]
fn the_ways_round_are_closed_or_forbid_a_pass() {
    offline();
    let (probe, unseen) = (Probe::build(), "may have gone unseen");
    let all = "network: {never: [example.invalid]}, reads: {never: [key]}";
    probe.expect("io_uring fanotify pidfd_getfd x32", all, Status::Pass, "");
    probe.expect(
        "handle sctp packet query-over-tcp",
        all,
        Status::Error,
        unseen,
    );
    // A kernel that has no 32-bit calls kills the program, which is no pass either.
    if Command::new(probe.path()).arg("32-bit").ok().is_ok() {
        probe.expect("32-bit", all, Status::Error, "32-bit");
    }
}
