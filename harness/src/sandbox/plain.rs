//! Recognises a script that is one program and its arguments, which needs no shell.
//!
//! Bash would only execute that program in its own place, and loading bash costs as much as many
//! a step. Anything that it might read otherwise is left to it.

use super::environment::Environment;

/// Keywords and builtins, some of which have namesakes on `PATH` that behave otherwise.
const BASH_WORDS: &str = "alias bg bind break builtin caller case cd command compgen complete \
    compopt continue coproc declare dirs disown do done echo elif else enable esac eval exec exit \
    export false fc fg fi for function getopts hash help history if in jobs kill let local logout \
    mapfile popd printf pushd pwd read readarray readonly return select set shift shopt source \
    suspend test then time times trap true type typeset ulimit umask unalias unset until wait while";

/// The program and its arguments, if `script` is no more than that under these variables.
pub fn words(script: &str, variables: &Environment) -> Option<Vec<String>> {
    let script = script.trim_matches([' ', '\n']);
    let mut quote = None;
    for c in script.chars() {
        match (quote, c) {
            (None, '\'' | '"') => quote = Some(c),
            (None, _) if c.is_ascii_alphanumeric() || " -_./,:@%+=".contains(c) => {}
            (None, _) | (Some(_), '$' | '`' | '\\') => return None,
            (Some(open), _) if open == c => quote = None,
            (Some(_), _) => {}
        }
    }
    let words = shlex::split(script)?;
    let program = words.first()?;
    let is_name = program.starts_with(|c: char| c.is_ascii_alphanumeric())
        && !program.contains('=')
        && !BASH_WORDS.split(' ').any(|word| word == program);
    // Such as `BASH_ENV`, and functions that were exported.
    let steers_bash = variables.keys().any(|name| {
        name.as_encoded_bytes().starts_with(b"BASH") || name == "SHELLOPTS" || name == "EXECIGNORE"
    });
    (is_name && !steers_bash).then_some(words)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn plain(script: &str) -> Option<Vec<String>> {
        words(script, &Environment::new())
    }

    fn bash(script: &str) -> String {
        let done = Command::new("bash").args(["-c", script]).output().unwrap();
        String::from_utf8(done.stdout).unwrap()
    }

    #[test]
    fn whatever_bash_would_act_on_is_left_to_it() {
        assert_eq!(plain("git log -n=1 'a; b'\n").unwrap()[3], "a; b");
        for script in [
            "a\nb", "a; b", "A=1 b", "a ~", "a *", "a \"$B\"", "a #", "a 'b", ". a", "",
        ] {
            assert_eq!(plain(script), None, "{script}");
        }
        for word in bash("compgen -b; compgen -k").lines() {
            assert_eq!(plain(word), None, "{word}");
        }
        let steered = [("BASH_ENV".into(), "rc".into())].into();
        assert_eq!(words("git status", &steered), None);
    }

    proptest! {
        #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn bash_splits_the_same_words(
            arguments in r#"([a ,:@%+=./-]|'[ -~é\n]{0,3}'|"[ -~é\n]{0,3}"){0,8}"#
        ) {
            if let Some(words) = plain(&format!("program {arguments}")) {
                let shown = bash(&format!(r"printf '%s\0' program {arguments}"));
                prop_assert_eq!(Vec::from_iter(shown.split_terminator('\0')), words);
            }
        }
    }
}
