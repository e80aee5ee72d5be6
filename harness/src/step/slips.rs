//! Warns of YAML that is valid, but makes a step check less than its author meant.

use std::sync::LazyLock;

use regex::Regex;

use crate::yaml::Cursor;

/// Keys that become variables if they are indented under `env`.
const NO_VARIABLES: [&str; 14] = [
    "stdout", "stderr", "stdin", "exit", "exits", "save", "tty", "in", "run", "has", "lacks",
    "timeout", "fixture", "cases",
];

const METHODS: [&str; 9] = [
    "GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH",
];

/// What only a regular expression or `printf` would understand, and a variable in a regular
/// expression.
static MISPLACED: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        r"\A\^\w|\w\.[*+]|\A\.\*\w|\\[dsw][*+{]|\\(?:e|033|x1[bB])",
        r"(?:\A|[^\\\[])\$\{?[A-Z]",
    ]
    .map(|it| Regex::new(it).expect("the pattern is a valid constant"))
});

/// Looks through the keys of a step, but not the steps under its `during`.
pub fn warn(step: &Cursor) {
    for at in step.children() {
        match at.key() {
            Some("during") => {}
            Some("env") => warn_of_env(&at),
            // What these hold is data, whatever its keys are called.
            Some("write" | "replies") => each_text(&at, "", &mut |at, _| warn_of_comment(at)),
            key => each_text(&at, key.unwrap_or_default(), &mut |at, key| {
                warn_of_comment(at);
                warn_of_text(at, key);
            }),
        }
    }
}

pub fn warn_of_env(env: &Cursor) {
    for variable in env.children() {
        warn_of_comment(&variable);
        if variable
            .key()
            .is_some_and(|key| NO_VARIABLES.contains(&key))
        {
            let problem = variable.problem("this key is only a variable here, under `env`");
            variable.warn(problem.help("indent it as far as `env`"));
        }
    }
}

/// Calls `visit` with each scalar, and with the nearest key above it.
fn each_text(at: &Cursor, key: &str, visit: &mut dyn FnMut(&Cursor, &str)) {
    if at.text().is_some() {
        visit(at, key);
    }
    for child in at.children() {
        each_text(&child, child.key().unwrap_or(key), visit);
    }
}

/// People put a space after the `#` of a comment, so one without is likely part of the text.
fn warn_of_comment(at: &Cursor) {
    let comment = at.rest_of_line().trim_start().strip_prefix('#');
    if at.is_plain() && comment.is_some_and(|it| it.starts_with(|first: char| first != ' ')) {
        let problem = at.problem("YAML takes the rest of this text for a comment, from ` #` on");
        at.warn(problem.help("put the text in quotes, or a space after the `#` of a comment"));
    }
}

fn warn_of_text(at: &Cursor, key: &str) {
    let text = at.text().unwrap_or_default();
    let [pattern, variable] = &*MISPLACED;
    let (message, help) = match key {
        "lacks" if pattern.is_match(text) => (
            "this is plain text and no pattern, so `lacks` may check nothing",
            "give the words themselves; an escape such as \"\\e\" needs double quotes",
        ),
        "matches" if variable.is_match(text) => (
            "a regular expression expands no variable, so this never matches",
            "use `has` or `is`; a dollar sign is `\\$`",
        ),
        "method" if !text.contains('$') && !is_method(text) => (
            "this is no usual HTTP method, so it may fit no request",
            "name one method, such as POST",
        ),
        _ => return,
    };
    at.warn(at.problem(message).help(help));
}

fn is_method(text: &str) -> bool {
    METHODS.iter().any(|it| it.eq_ignore_ascii_case(text))
}
