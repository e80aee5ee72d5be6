//! Warns of YAML that is valid, but makes a step check less than its author meant.

use std::sync::LazyLock;

use regex::Regex;

use crate::shell;
use crate::yaml::Cursor;

/// Keys that become variables if they are indented under `env`.
const NO_VARIABLES: [&str; 14] = [
    "stdout", "stderr", "stdin", "exit", "exits", "save", "tty", "in", "run", "has", "lacks",
    "timeout", "fixture", "cases",
];

const METHODS: [&str; 9] = [
    "GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT", "OPTIONS", "TRACE", "PATCH",
];

/// What only a regular expression or `printf` would understand, a variable in a regular
/// expression, and what only a shell would understand in a path.
static MISPLACED: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        r"\A\^\w|\w\.[*+]|\A\.\*\w|\\[dsw][*+{]|\\(?:e|033|x1[bB])|\A\w+(?:\|\w+)+\z|\A[\w-]+\*\z|\(\?i\)|\[(?:0-9|a-z|A-Z)",
        r"(?:\A|[^\\\[])\$\{?[A-Z]",
        r#"`.+`|".+"|\\ |\A~[+-]|\A%\w+%|\A\s|\s\z"#,
    ]
    .map(|it| Regex::new(it).expect("the pattern is a valid constant"))
});

/// Looks through the keys of a step, but not the steps under its `during`.
pub fn warn(step: &Cursor) {
    warn_of_redirection(step);
    if step.has("absent") {
        warn_of_text(&step.get("file"), "absent");
    }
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

/// A script of one command that sends a stream elsewhere leaves nothing for that stream's matcher.
fn warn_of_redirection(step: &Cursor) {
    let Some(Ok(script)) = step.get("run").text().map(shell::parse) else {
        return;
    };
    let [pipeline] = &script[..] else { return };
    let [command] = &pipeline.commands[..] else {
        return;
    };
    // After `2>&1 >file` or `>&2 2>file`, one stream holds what the other would have.
    let redirected = match &command.redirections[..] {
        [(">" | ">>", to, None)] if to.text != "/dev/stdout" => &["stdout"][..],
        [(">" | ">>" | ">&", _, Some(2))] => &["stderr"],
        [("&>" | "&>>", ..)] | [(">" | ">>", _, None), (">" | ">&", _, Some(2))] => {
            &["stdout", "stderr"]
        }
        _ => &[],
    };
    for at in redirected
        .iter()
        .filter(|it| step.has(it))
        .map(|it| step.get(*it))
    {
        let problem = at.problem("the script redirects this stream, so it is always empty");
        at.warn(problem.help("take the redirection out, or check where it leads"));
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
    let [pattern, variable, shell_word] = &*MISPLACED;
    let (message, help) = match key {
        "lacks" if pattern.is_match(text) => (
            "this is plain text and no pattern, so `lacks` may check nothing",
            "give the words themselves; an escape such as \"\\e\" needs double quotes",
        ),
        "matches" if variable.is_match(text) => (
            "a regular expression expands no variable, so this never matches",
            "use `has` or `is`; a dollar sign is `\\$`",
        ),
        "absent" if shell_word.is_match(text) => (
            "no shell reads this path, so `absent` may check nothing",
            "write it with no quotes, backslashes, commands or space around it",
        ),
        "path" if text.contains("/*") => (
            "this is plain text and no pattern, so it may fit no request",
            "give the part of the path before the `*`, or use `matches`",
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
