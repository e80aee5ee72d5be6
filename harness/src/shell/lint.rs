//! Finds the commands in a script whose failure bash ignores even under `-e`.

use super::{Pipeline, Role, parse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShellLint {
    Negated,
    AndList,
    DoubleBracket,
    Declaration,
    Unreadable,
}

impl ShellLint {
    /// What is wrong, and what to write.
    pub fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::Negated => (
                "bash ignores the failure of a command that starts with `!`",
                "make it a step of its own with `exit: nonzero`, or end it with `|| exit 1`",
            ),
            Self::AndList => (
                "in `a && b` the script goes on if `a` fails",
                "write `a; b`, or use `if`",
            ),
            Self::DoubleBracket => (
                "in the bash of macOS the script goes on if `[[ ]]` fails",
                "use `test`, or end it with `|| exit 1`",
            ),
            Self::Declaration => (
                "a declaration hides the failure of the `$( )` in it",
                "assign first, and export in a command of its own",
            ),
            Self::Unreadable => (
                "this script could not be read as bash, so it was not checked for slips",
                "look for a quote or a bracket that is not closed",
            ),
        }
    }
}

/// Each lint with its line, counted from 0.
pub fn lints(text: &str) -> Vec<(usize, ShellLint)> {
    let mut found = Vec::new();
    match parse(text) {
        Ok(script) => walk(&script, true, &mut found),
        Err(_) => found.push((0, ShellLint::Unreadable)),
    }
    let with_line = |(at, lint)| (text[..at].matches('\n').count(), lint);
    found.into_iter().map(with_line).collect()
}

fn walk(script: &[Pipeline], is_whole: bool, found: &mut Vec<(usize, ShellLint)>) {
    let mut lists = script
        .split_inclusive(|it| !["&&", "||"].contains(&it.joint))
        .peekable();
    while let Some(list) = lists.next() {
        let (first, last) = (&list[0], &list[list.len() - 1]);
        let command = &first.commands[0];
        let commands = || list.iter().flat_map(|it| &it.commands);
        let leaves = commands().any(|it| it.runs(&["break", "continue", "exit", "return"]));
        let substitutes = command.words.iter().any(|it| !it.substitutions.is_empty());
        let lint = match command.name() {
            _ if list.iter().any(|it| it.joint == "||") => None,
            _ if first.negated => Some(ShellLint::Negated),
            "export" | "local" | "declare" | "readonly" if substitutes => {
                Some(ShellLint::Declaration)
            }
            _ if is_whole && lists.peek().is_none() || last.joint == "&" => None,
            _ if list.len() > 1 => (!leaves).then_some(ShellLint::AndList),
            "[[" => Some(ShellLint::DoubleBracket),
            _ => None,
        };
        found.extend(lint.map(|lint| (first.at, lint)));
        for (role, body) in commands().flat_map(|it| &it.bodies) {
            if *role != Role::Condition {
                walk(body, false, found);
            }
        }
    }
}
