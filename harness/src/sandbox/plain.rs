//! Recognises a script that only names programs and their arguments, and so needs no bash.
//!
//! Loading bash costs as much as many a step. Anything that it might read otherwise than a
//! lighter shell, or none, is left to it.

use std::ffi::OsStr;
use std::ops::Range;

use super::environment::Environment;
use crate::canary::is_name;

/// Keywords and builtins of bash and dash, some of which have namesakes on `PATH` that behave otherwise.
const SHELL_WORDS: &str = "alias bg bind break builtin caller case cd chdir command compgen \
    complete compopt continue coproc declare dirs disown do done echo elif else enable esac eval \
    exec exit export false fc fg fi for function getopts hash help history if in jobs kill let \
    local logout mapfile popd printf pushd pwd read readarray readonly return select set shift \
    shopt source suspend test then time times trap true type typeset ulimit umask unalias unset \
    until wait while";

/// One program and its arguments.
#[derive(Debug, PartialEq)]
pub struct Command {
    /// Where it starts in the script.
    pub at: usize,
    pub words: Vec<String>,
}

/// The commands of `script`, if under these variables it is no more than those, with `&&`, `;` or
/// a line break between them.
pub fn commands(script: &str, variables: &Environment) -> Option<Vec<Command>> {
    let command = |span: Range<usize>| {
        let at = span.start;
        let words = shlex::split(&script[span])?;
        is_program(words.first()?).then_some(Command { at, words })
    };
    let spans = spans(script, "").filter(|_| suits_any_shell(variables))?;
    spans.into_iter().map(command).collect()
}

/// Where each command lies, unless a character outside `also` is one that a shell acts on.
pub fn spans(script: &str, also: &str) -> Option<Vec<Range<usize>>> {
    let script = script.trim_end_matches([' ', '\n']);
    let (mut spans, mut start, mut quote) = (Vec::new(), 0, None);
    let mut rest = script.char_indices();
    while let Some((at, c)) = rest.next() {
        match (quote, c) {
            _ if also.contains(c) => {}
            (None, '\'' | '"') => quote = Some(c),
            (None, ';' | '\n' | '&') if c != '&' || rest.next()?.1 == '&' => {
                spans.push(start..at);
                start = rest.offset();
            }
            (None, _) if c.is_ascii_alphanumeric() || " -_./,:@%+=".contains(c) => {}
            (None, _) | (Some(_), '$' | '`' | '\\') => return None,
            (Some(open), _) if open == c => quote = None,
            (Some(_), _) => {}
        }
    }
    spans.push(start..script.len());
    Some(spans)
}

pub fn suits_any_shell(variables: &Environment) -> bool {
    // Only bash expands a tilde in `PATH`.
    let path = variables.get(OsStr::new("PATH"));
    let has_tilde = path.is_some_and(|path| path.as_encoded_bytes().contains(&b'~'));
    !has_tilde && !variables.keys().any(|name| takes_bash(name))
}

pub fn is_program(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphanumeric())
        && !word.contains('=')
        && !SHELL_WORDS.split(' ').any(|known| known == word)
}

/// Whether a variable steers a shell, as `BASH_ENV` and exported functions do, or has a name that
/// only bash passes on.
fn takes_bash(variable: &OsStr) -> bool {
    let name = variable.to_string_lossy();
    name.starts_with("BASH")
        || ["SHELLOPTS", "EXECIGNORE", "IFS", "OPTIND"].contains(&&*name)
        || !is_name(&name)
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn plain(script: &str) -> Option<Vec<Vec<String>>> {
        let commands = commands(script, &Environment::new())?;
        Some(commands.into_iter().map(|it| it.words).collect())
    }

    fn bash(script: &str) -> String {
        let done = Command::new("bash").args(["-c", script]).output().unwrap();
        String::from_utf8(done.stdout).unwrap()
    }

    #[test]
    fn whatever_bash_would_act_on_is_left_to_it() {
        assert_eq!(plain("git log -n=1 'a; b'\n").unwrap()[0][3], "a; b");
        assert_eq!(plain("a && b\nc;d").unwrap(), [["a"], ["b"], ["c"], ["d"]]);
        for script in [
            "a & b", "a &", "a &&", "a;; b", "a | b", "a; cd", "A=1 b", "a ~", "a *", "a \"$B\"",
            "a #", "a 'b", ". a", "",
        ] {
            assert_eq!(plain(script), None, "{script}");
        }
        for word in bash("compgen -b; compgen -k").lines() {
            assert_eq!(plain(word), None, "{word}");
        }
        for name in ["BASH_ENV", "a.b", "PATH"] {
            let variables = [(name.into(), "~/rc".into())].into();
            assert_eq!(commands("git status", &variables), None);
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn bash_splits_the_same_words(
            arguments in r#"([a ,:@%+=./-]|'[ -~é\n]{0,3}'|"[ -~é\n]{0,3}"){0,8}"#
        ) {
            if let Some([words]) = plain(&format!("program {arguments}")).as_deref() {
                let shown = bash(&format!(r"printf '%s\0' program {arguments}"));
                prop_assert_eq!(&Vec::from_iter(shown.split_terminator('\0')), words);
            }
        }
    }
}
