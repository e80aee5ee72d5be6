//! What the lints know about `test`, `grep` and other standard commands.

use super::{Command, ShellLint, Word};

const TESTS: [&str; 3] = ["test", "[", "[["];

/// A slip in one command's arguments. `fails_on` is the result by which it fails the step.
pub fn lint(command: &Command, fails_on: Option<bool>) -> Option<ShellLint> {
    let arguments = command.invocation().get(1..).unwrap_or_default();
    let mut inputs = command
        .redirections
        .iter()
        .filter(|it| it.0.starts_with('<'));
    let reads_output = inputs.any(|it| is_output(&it.1));
    let hides_failure = match command.name() {
        "export" | "local" | "declare" | "readonly" | "typeset" => {
            let substitutes = arguments.iter().any(|it| !it.substitutions.is_empty());
            return substitutes.then_some(ShellLint::Declaration);
        }
        name if TESTS.contains(&name) => {
            let operands = match arguments.split_last() {
                Some((_bracket, operands)) if name == "[" => operands,
                _ => arguments,
            };
            let is_tilde_path = |pair: &[Word]| {
                ["-e", "-f", "-d", "-s", "-L"].contains(&pair[0].text)
                    && ["\"~/", "'~/"]
                        .iter()
                        .any(|it| pair[1].text.starts_with(it))
            };
            if operands.windows(2).any(is_tilde_path) {
                return Some(ShellLint::QuotedTilde);
            }
            let mut tests = operands.split(|it| ["&&", "||", "-a", "-o"].contains(&it.text));
            if tests.clone().any(|test| is_always_true(test, name == "[[")) {
                return Some(ShellLint::AlwaysTrue);
            }
            fails_on.is_some_and(|failure| tests.any(|it| without_output(it) == Some(!failure)))
        }
        // A loop over nothing checks nothing.
        _ if !command.bodies.is_empty() => {
            let is_for = command.words.get(1).is_some_and(|word| word.text == "in");
            reads_output || is_for && command.words[2..].iter().any(is_output)
        }
        "diff" | "cmp" => arguments.iter().filter(|it| is_output(it)).count() > 1,
        "grep" => fails_on == Some(true) && (reads_output || arguments.iter().any(is_output)),
        _ => false,
    };
    (hides_failure && fails_on.is_some()).then_some(ShellLint::HiddenFailure)
}

/// `test "$a"="$b"` tests one word that is never empty, and `test -n $a` may test only `-n`.
fn is_always_true(test: &[Word], keeps_empty_words: bool) -> bool {
    match test {
        [word] => {
            word.substitutions.is_empty() && !word.text.contains("${") && word.text.contains('=')
        }
        [operator, word] if operator.text == "-n" => {
            !keeps_empty_words && word.text.starts_with(['$', '`'])
        }
        _ => false,
    }
}

/// The result of a test if the commands whose output it tests fail and print nothing.
fn without_output(test: &[Word]) -> Option<bool> {
    match test {
        [not, rest @ ..] if not.text == "!" => without_output(rest).map(|result| !result),
        [word] => is_output(word).then_some(false),
        [operator, word] => is_output(word).then_some(operator.text == "-z"),
        [left, operator, right] => {
            let (output, other) = if is_output(left) {
                (left, right)
            } else {
                (right, left)
            };
            let counts = output
                .substitutions
                .iter()
                .flatten()
                .any(|it| it.commands.len() > 1);
            let are_equal = match other.text.trim_matches(['"', '\'']) {
                "" => true,
                "0" => counts,
                _ => is_output(other),
            };
            match operator.text {
                _ if !is_output(output) => None,
                "=" | "==" => Some(are_equal),
                "!=" => Some(!are_equal),
                "-eq" if !is_output(other) => Some(are_equal),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Whether a word is only the output of a command that may fail, and whose failure is not handled.
fn is_output(word: &Word) -> bool {
    let text = word.text.trim_matches('"');
    let is_whole = (text.starts_with("$(") || text.starts_with("<(")) && text.ends_with(')')
        || text.starts_with('`') && text.ends_with('`');
    let [script] = &word.substitutions[..] else {
        return false;
    };
    let cannot_fail = |it: &Command| ["echo", "printf", "seq", "pwd"].contains(&it.name());
    is_whole
        && !script.iter().any(|pipeline| pipeline.joint == "||")
        && !script.iter().flat_map(|it| &it.commands).all(cannot_fail)
}

/// Whether a command is run for its status alone.
pub fn is_check(command: &Command) -> bool {
    match command.name() {
        "grep" => has_option(command, "q", &["--quiet", "--silent"]),
        name => name == "cmp" || TESTS.contains(&name),
    }
}

/// Whether the second of two piped commands may end while the first is still writing.
pub fn may_break_pipe(pair: &[Command]) -> bool {
    let (writer, reader) = (&pair[0], &pair[1]);
    let mentions = |part: &str| reader.words.iter().any(|word| word.text.contains(part));
    let stops_early = match reader.name() {
        "grep" | "egrep" | "fgrep" | "rg" => {
            has_option(reader, "qml", &["--quiet", "--silent", "--max-count"])
        }
        "sed" => reader.words.iter().any(|word| {
            let script = word.text.trim_end_matches(['"', '\'', '}', ';', ' ']);
            let address = script.strip_suffix('q');
            address.is_some_and(|it| it.ends_with(|last: char| !last.is_alphabetic()))
        }),
        "awk" => mentions("exit") && !mentions("END"),
        name => name == "head" || name == "read",
    };
    // Bash writes a line at a time, so one line is one write.
    let is_one_line = |word: &Word| !word.text.contains(['$', '`', '\\', '\n']);
    let writes_once = writer.name() == "echo" && writer.words.iter().all(is_one_line);
    stops_early && !writes_once && !writer.runs(&["true", ":"])
}

fn has_option(command: &Command, letters: &str, long: &[&str]) -> bool {
    let mut options = command
        .words
        .iter()
        .map(|it| it.text)
        .take_while(|it| *it != "--");
    options.any(|word| match word.strip_prefix('-') {
        Some(rest) if rest.starts_with('-') => long.iter().any(|it| word.starts_with(it)),
        Some(cluster) => cluster.contains(|letter| letters.contains(letter)),
        None => false,
    })
}

pub fn reads_status(command: &Command) -> bool {
    let reads = |word: &Word| word.text.contains("$?") || word.text.contains("PIPESTATUS");
    let first = command
        .bodies
        .first()
        .and_then(|(_, script)| script.first());
    command.all_words().any(reads) || first.is_some_and(|it| it.commands.iter().any(reads_status))
}

/// Whether a `set` command turns an option on or off, by its letter or by its name.
pub fn sets(command: &Command, letter: char, name: &str) -> Option<bool> {
    let words = command.invocation();
    let pairs = words.windows(2).take_while(|_| command.name() == "set");
    pairs
        .take_while(|pair| pair[1].text != "--")
        .find_map(|pair| match (pair[0].text, pair[1].text) {
            (switch, word) if word == name => Some(switch.starts_with('-')),
            (_, word) if word.starts_with(['-', '+']) && word.contains(letter) => {
                Some(word.starts_with('-'))
            }
            _ => None,
        })
}
