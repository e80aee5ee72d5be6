//! What `verify` keeps from canaries, and what canaries cannot leave behind.

use std::fs;
use std::io::Read;
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::ptr::null_mut;

use assert_cmd::Command;
use docanary::receipt::{Receipt, Status};
use docanary::testing::{self, Sandbox};
use rustix::process::{Pid, Signal, ioctl_tiocsctty, kill_process, setsid};
use rustix::stdio::stdin;
use rustix::termios::tcgetattr;
use walkdir::WalkDir;

use crate::support::{DOCANARY, Project};

/// A project whose canary greets, and then runs these steps.
fn project(steps: &str) -> Project {
    Project::with_canary(&format!(
        "steps:\n  - {{run: greet, stdout: hello}}\n{steps}"
    ))
}

#[test]
fn the_callers_variables_and_git_settings_change_nothing() {
    let theirs = Sandbox::builder().fixture("../fixtures/baseline.yaml");
    let theirs = theirs.build();
    theirs.write("../home/.config/git/ignore", "stray\n");
    let project = Project::with_canary(
        "fixture: plain\nsteps:
  - {run: greet; env, stdout: {has: hello, lacks: [LC_ALL, TOKEN]}}
  - run: touch f; git add f; git commit -qm second; touch stray
  - {git: ., commits: {main: 2}, clean: false}\n",
    );
    project.write("fixtures/plain/a", "a\n");
    let listing = "find . -type f -exec cksum {} + | sort";
    let before = theirs.run(listing).success().get_output().stdout.clone();
    for config in ["[commit]\ngpgSign\n[gpg]\nprogram = false\n", "[broken"] {
        theirs.write("../home/.gitconfig", config);
        let mut verify = project.command();
        verify
            .env("HOME", theirs.path("../home"))
            .env("GIT_DIR", theirs.path(".git"))
            .env("GIT_INDEX_FILE", theirs.path(".git/index"))
            .envs([("LC_ALL", "C"), ("TOKEN", "dummy")]);
        verify.arg("verify").assert().success();
    }
    theirs.run(listing).stdout(before);
}

#[test]
fn the_callers_umask_changes_nothing() {
    let project = Project::with_canary(
        "fixture: plain\nsteps:
  - {run: greet; touch made, stdout: hello}
  - write: {written/b: text}
  - {file: made, mode: '644'}
  - {file: d, mode: '755'}
  - {file: d/a, mode: '644'}
  - {file: written/b, mode: '644'}\n",
    );
    project.write("fixtures/plain.yaml", "files: {d/a: text}\n");
    let mut bash = Command::from_std(project.process("bash"));
    bash.args(["-c", "umask 077; exec \"$0\" verify", DOCANARY]);
    bash.assert().success();
}

#[test]
fn an_open_silent_input_blocks_nothing() {
    let project = project("  - run: |\n      cat >/dev/null\n      false\n");
    let mut verify = project.process(DOCANARY);
    let verify = verify.arg("verify").stdin(Stdio::piped());
    let mut verify = quiet(verify).spawn().unwrap();
    let _held_open = verify.stdin.take();
    assert_eq!(verify.wait().unwrap().code(), Some(1));
    assert_eq!(project.receipt().claims[0].status, Status::Fail);
}

#[test]
fn a_temporary_folder_that_is_long_or_odd_works_and_is_left_empty() {
    for name in ["한 글", "a:b", &"long".repeat(30)] {
        let project = project(
            "  - run: '[ ${#SANDBOX} -lt 60 ] && [ \"$(pwd -P)\" = \"$SANDBOX/repo\" ]'
  - {run: git rev-parse --git-dir, exit: 128}\n",
        );
        project.commit("so that there is a repository above");
        let folder = project.path(name);
        fs::create_dir(&folder).unwrap();
        let mut verify = project.command();
        verify
            .env("TMPDIR", &folder)
            .arg("verify")
            .assert()
            .success();
        assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
    }
}

#[test]
fn a_missing_temporary_folder_is_named() {
    let project = Project::greeter();
    let mut verify = project.command();
    let verify = verify.env("TMPDIR", project.path("gone")).arg("verify");
    let said = testing::predicates::str::is_match("(?s)gone.*TMPDIR").unwrap();
    verify.assert().code(2).stderr(said);
}

fn quiet(process: &mut std::process::Command) -> &mut std::process::Command {
    process.stdout(Stdio::null()).stderr(Stdio::null())
}

#[test]
fn no_process_outlives_docanary_however_it_is_ended() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        // The step holds a FIFO open, whose end therefore shows that it has died. It may not write
        // outside its sandbox, so it makes its own, and reads ours to say when that is ready.
        let project = project(
            "  - run: |
      mkfifo $SANDBOX/life; echo hi; : <\"$PROJECT/ready\"
      trap '' INT TERM HUP
      sleep 600 >$SANDBOX/life\n",
        );
        let mut mkfifo = Command::from_std(project.process("mkfifo"));
        mkfifo.arg("ready").assert().success();
        let temporary = tempfile::tempdir_in("/tmp").unwrap();
        let mut verify = project.process(DOCANARY);
        let verify = verify.arg("verify").env("TMPDIR", temporary.path());
        let mut verify = quiet(verify).spawn().unwrap();
        fs::write(project.path("ready"), "").unwrap();
        let mut all = WalkDir::new(temporary.path()).into_iter().flatten();
        let life = all.find(|it| it.file_name() == "life").unwrap();
        let mut life = fs::File::open(life.path()).unwrap();

        kill_process(Pid::from_child(&verify), signal).unwrap();
        assert!(!verify.wait().unwrap().success());
        assert_eq!(life.read(&mut [0]).unwrap(), 0);
        if signal != Signal::KILL {
            let claim = project.receipt().claims.remove(0);
            assert_eq!(claim.status, Status::NotRun);
            assert_eq!(claim.runs[0].steps[1].stdout, "hi\n");
            assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
        }
    }
}

#[test]
fn a_canary_cannot_reach_the_callers_terminal() {
    let project = project("  - {run: stty raw </dev/tty, exit: 1}\n");
    let (mut master, mut slave) = (0, 0);
    // SAFETY: `openpty` only fills the two numbers, and nothing else owns what it opened.
    let [_master, slave] = unsafe {
        let opened = libc::openpty(&mut master, &mut slave, null_mut(), null_mut(), null_mut());
        assert_eq!(opened, 0);
        [master, slave].map(|fd| OwnedFd::from_raw_fd(fd))
    };
    let before = tcgetattr(&slave).unwrap().local_modes;
    let mut verify = project.process(DOCANARY);
    verify.arg("verify").stdin(slave.try_clone().unwrap());
    // SAFETY: both are plain system calls.
    unsafe { verify.pre_exec(|| Ok(setsid().and_then(|_| ioctl_tiocsctty(stdin()))?)) };
    assert!(quiet(&mut verify).status().unwrap().success());
    assert_eq!(tcgetattr(&slave).unwrap().local_modes, before);
}

#[test]
fn it_works_inside_another_sandbox_with_the_same_boundaries() {
    let project = project("  - run: touch \"$OUTER/escaped\" || true\n");
    project.append("docanary.yaml", "pass-env: [OUTER]\n");
    let outer = Sandbox::builder().subject(DOCANARY).build();
    let script = r#"cp -R "$1"/. .; OUTER=$HOME docanary verify"#;
    let verify = outer.script(script).args([project.path("")]);
    verify.assert().success();
    let receipt = Receipt::read(&outer.path(".docanary/receipt.json")).unwrap();
    assert_eq!(receipt.boundaries, testing::boundaries());
    let escaped = outer.path("../home/escaped").exists();
    assert_ne!(escaped, receipt.boundaries.writes);
}

#[cfg(target_os = "linux")]
#[test]
fn a_boundary_that_the_system_denies_is_reported_absent() {
    let offered = testing::boundaries();
    for (call, writes, network) in [
        (libc::SYS_landlock_create_ruleset, false, offered.network),
        (libc::SYS_landlock_restrict_self, false, offered.network),
        (libc::SYS_unshare, offered.writes, false),
    ] {
        let project = project("  - run: touch \"$PROJECT/escaped\" || true\n");
        let mut verify = project.process(DOCANARY);
        // SAFETY: `deny` makes only system calls.
        unsafe { verify.pre_exec(move || deny(call)) };
        Command::from_std(verify).arg("verify").assert().success();
        let held = project.receipt().boundaries;
        assert_eq!((held.writes, held.network), (writes, network));
        assert_ne!(project.path("escaped").exists(), writes);
    }
}

/// Makes one system call fail for this process and its children, as a container's filter does.
#[cfg(target_os = "linux")]
fn deny(call: libc::c_long) -> std::io::Result<()> {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
    let mut filter = [
        (BPF_LD | BPF_W | BPF_ABS, 0, 0),
        (BPF_JMP | BPF_JEQ, 1, call as u32),
        (BPF_RET, 0, libc::SECCOMP_RET_ERRNO | libc::EPERM as u32),
        (BPF_RET, 0, libc::SECCOMP_RET_ALLOW),
    ]
    .map(|(code, jf, k)| libc::sock_filter {
        code: code as u16,
        jt: 0,
        jf,
        k,
    });
    let program = libc::sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_mut_ptr(),
    };
    rustix::thread::set_no_new_privs(true)?;
    let mode = libc::c_ulong::from(libc::SECCOMP_MODE_FILTER);
    // SAFETY: the program outlives the call, which copies it.
    match unsafe { libc::prctl(libc::PR_SET_SECCOMP, mode, &program) } {
        0 => Ok(()),
        _ => Err(std::io::Error::last_os_error()),
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_no_failure_of_the_subject_and_catches_no_control() {
    let on_small_disk = |project: &Project, then: &str| {
        let script = format!("mkdir disk; mount -t tmpfs -o size=4m none disk && {then}");
        let mut unshare = Command::from_std(project.process("unshare"));
        unshare.args(["-rm", "bash", "-c", &script, DOCANARY]);
        unshare.output().ok()?.status.code()
    };
    if on_small_disk(&Project::greeter(), ":") != Some(0) {
        return eprintln!("skipped: this system lets no test mount a small disk");
    }
    let fill = "cat /dev/zero >big";
    let in_steps = project(&format!("  - run: {fill}\n"));
    let in_control = project(&format!(
        "controls: [{{name: c, replace: {{greet: {fill}}}}}]\n"
    ));
    for project in [in_steps, in_control] {
        let verify = r#"TMPDIR=disk exec "$0" verify"#;
        assert_eq!(on_small_disk(&project, verify), Some(1));
        let claim = project.receipt().claims.remove(0);
        assert_eq!(claim.status, Status::Error);
        assert!(claim.reason.unwrap().ends_with("is full"));
    }
}
