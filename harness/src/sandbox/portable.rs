//! Recognises a script that dash runs as bash would, as long as it succeeds.
//!
//! Beyond [plain](super::plain) commands, it may `echo`, write to a file with `>` or `>>`, and
//! loop over literal words. The shells word and number a failed redirection differently, so this
//! serves only where any failure fails the step.

use super::environment::Environment;
use super::plain::{is_program, spans, suits_any_shell};

/// The programs that `script` names, if it is such a script.
pub fn programs(script: &str, variables: &Environment) -> Option<Vec<String>> {
    // Left of `&&`, a failure does not end the script.
    if script.contains('&') || !suits_any_shell(variables) {
        return None;
    }
    let (mut programs, mut counters) = (Vec::new(), Vec::new());
    for span in spans(script, "$>")? {
        let text = &script[span];
        let is_counter = |rest: &str| {
            let name = rest.split(|c: char| !is_in_name(c)).next();
            counters.iter().any(|it: &String| Some(&**it) == name)
        };
        let words = shlex::split(text)?;
        if !text.split('$').skip(1).all(is_counter) || !redirects_alike(&words.join(" ")) {
            return None;
        }
        let words = Vec::from_iter(words.iter().map(String::as_str));
        match words.strip_prefix(&["do"]).unwrap_or(&words) {
            [] | ["done"] => {}
            ["for", name, "in", values @ ..]
                if name.chars().all(|c| c.is_ascii_lowercase())
                    && values
                        .iter()
                        .all(|it| !it.is_empty() && it.chars().all(is_in_name)) =>
            {
                counters.push((*name).to_owned());
            }
            ["echo", said @ ..] if !said.iter().any(|it| it.starts_with('-')) => {}
            [name, ..] if is_program(name) && !name.contains(['$', '>']) => {
                programs.push((*name).to_owned());
            }
            _ => return None,
        }
    }
    Some(programs)
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Only bash knows descriptors above 9, and paths such as `/dev/tcp`.
fn redirects_alike(command: &str) -> bool {
    command.match_indices('>').all(|(at, _)| {
        !command[..at].ends_with(|c: char| c.is_ascii_digit())
            && !command[at + 1..].trim_start().starts_with('/')
    })
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn whatever_the_shells_may_read_otherwise_is_left_to_bash() {
        let named = |script| programs(script, &Environment::new());
        let script = "for n in 1 b; do\n  echo \"a $n\" >f$n\n  git add f$n\ndone; ls >>all\n";
        assert_eq!(named(script).unwrap(), ["git", "ls"]);
        for script in [
            "echo -e a",
            "echo >f -n a",
            r"echo 'a\n'",
            "echo $RANDOM",
            "echo $'a'",
            "echo a 10>f",
            "echo a >'/dev'/tcp/a/1",
            "echo a >f && ls",
            "echo a >&f",
            "for n in a; do echo $nn; done",
            "for n in a; do echo ${n}; done",
            "for n in a; do a$n; done",
            "for n in -n; do echo $n; done",
            "for n in 'a b'; do echo >$n; done",
            "for PATH in a; do ls; done",
            "for n in a; do cd $n; done",
        ] {
            assert_eq!(named(script), None, "{script}");
        }
    }

    /// What it printed and wrote, if it succeeded.
    fn effect(shell: &[&str], script: &str) -> Option<(Vec<u8>, Vec<u8>, Vec<u8>)> {
        let folder = tempfile::tempdir().unwrap();
        let run = |words: &[&str]| {
            let mut command = Command::new(words[0]);
            command
                .args(&words[1..])
                .current_dir(&folder)
                .output()
                .unwrap()
        };
        let done = run(&[shell, &[script]].concat());
        let files = run(&["sh", "-c", "tail -n +1 /dev/null ./*"]).stdout;
        (done.status.success()).then_some((done.stdout, done.stderr, files))
    }

    fn scripts() -> impl Strategy<Value = String> {
        let word = r#"([an1=%,-]|\$n|'[ a$>;-]{0,2}'|"( |é|\$n|>){0,2}"){1,2}"#;
        let command = format!("(echo|echo|basename)( {word}){{1,2}}( ?>>? ?(f|d/f|g\\$n))?");
        let list = format!("{command}((; |\n){command})?");
        let script = format!("for n in( [a1_]){{1,2}}(; |\n)do[ \n]{list}(; |\n)done(; {list})?");
        proptest::string::string_regex(&script).unwrap()
    }

    proptest! {
        #![proptest_config(Config { cases: 128, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn dash_and_bash_do_the_same(
            script in scripts().prop_filter("", |it| programs(it, &Environment::new()).is_some())
        ) {
            if which::which("dash").is_ok() {
                let in_bash = effect(&["bash", "-euo", "pipefail", "-c"], &script);
                prop_assert_eq!(effect(&["dash", "-euc"], &script), in_bash);
            }
        }
    }
}
