//! Finds the commands in a script whose failure bash ignores even under `-e`.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    Negated,
    AndList,
    DoubleBracket,
    Declaration,
}

impl Slip {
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
        }
    }
}

/// A here-document's opening, with the word that closes it.
static HERE_DOCUMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)^<<-?[ \t]*['"\\]?([\w.-]+)['"]?"#).expect("the pattern is a valid constant")
});

/// Each slip with its line, counted from 0.
pub fn slips(script: &str) -> Vec<(usize, Slip)> {
    let Some(commands) = commands(script) else {
        // Where this reading of bash's syntax loses its way, the start of a line decides.
        let lines = script.lines().enumerate();
        let negated =
            lines.filter(|(_, it)| it.trim_start().starts_with("! ") && !it.contains("||"));
        return negated.map(|(line, _)| (line, Slip::Negated)).collect();
    };
    let mut in_condition = false;
    let mut slips = Vec::new();
    for (index, (line, command)) in commands.iter().enumerate() {
        let mut words = command.split_whitespace().peekable();
        let opens = |word: &&str| {
            // The pattern of a `case`, or a function's name.
            let is_label = word.ends_with(')') && !word.contains("$(");
            is_label || ["then", "do", "else", "{", "("].contains(word)
        };
        if words.next_if_eq(&"case").is_some() {
            words.find(|word| *word == "in");
        }
        while let Some(word) = words.next_if(opens) {
            in_condition &= !["then", "do"].contains(&word);
        }
        let first = words.next().unwrap_or_default();
        in_condition |= ["if", "elif", "while", "until"].contains(&first);
        let is_condition = in_condition;
        in_condition &= !words.clone().any(|word| ["then", "do"].contains(&word));
        let is_last = index + 1 == commands.len();
        let leaves = ["break", "continue", "exit", "return"];
        let slip = match first {
            _ if is_condition || command.contains("||") => continue,
            "!" => Slip::Negated,
            "export" | "local" | "declare" | "readonly" if command.contains("$(") => {
                Slip::Declaration
            }
            _ if is_last || command.ends_with('&') => continue,
            _ if command.contains("&&") && !words.any(|it| leaves.contains(&it)) => Slip::AndList,
            "[[" if !command.contains("&&") => Slip::DoubleBracket,
            _ => continue,
        };
        slips.push((*line, slip));
    }
    slips
}

/// Cuts a script at `;` and at line ends, leaving out comments, here-documents and whatever is
/// in quotes or `$( )`. `None` if one of those seems never to end.
fn commands(script: &str) -> Option<Vec<(usize, String)>> {
    let mut commands = Vec::new();
    let (mut command, mut command_line) = (String::new(), 0);
    let mut closers: Vec<char> = Vec::new();
    let mut here_ends: Vec<&str> = Vec::new();
    let (mut rest, mut line) = (script, 0);
    while let Some(next) = rest.chars().next() {
        let inside = closers.last().copied();
        let mut taken = next.len_utf8();
        if command.trim().is_empty() {
            command_line = line;
        }
        match (inside, next) {
            (Some(closer), _) if closer == next => drop(closers.pop()),
            (Some('\''), _) => {}
            (_, '\\') => taken += rest[1..].chars().next().map_or(0, char::len_utf8),
            (_, '$') if rest.starts_with("$(") => {
                command.push_str("$()");
                closers.push(')');
                taken = 2;
            }
            (Some('"'), _) => {}
            (_, '\'' | '"' | '`') => {
                command.push('_');
                closers.push(next);
            }
            (Some(_), '(') => closers.push(')'),
            (Some(_), _) => {}
            (None, '#') if command.chars().last().is_none_or(char::is_whitespace) => {
                taken = rest.find('\n').unwrap_or(rest.len());
            }
            (None, '<') if rest.starts_with("<<<") => taken = 3,
            (None, '<') => {
                let opening = HERE_DOCUMENT.captures(rest).and_then(|found| found.get(1));
                here_ends.extend(opening.map(|word| word.as_str()));
                taken = opening.map_or(1, |word| {
                    word.end() + usize::from(rest[word.end()..].starts_with(['\'', '"']))
                });
            }
            (None, '\n' | ';') => {
                if next == '\n' {
                    for end in here_ends.drain(..) {
                        taken += here_document(&rest[taken..], end)?;
                    }
                }
                let whole = command.trim();
                if !(whole.is_empty() || whole.ends_with("&&") || whole.ends_with('|')) {
                    commands.push((command_line, whole.to_owned()));
                    command.clear();
                }
            }
            (None, _) => command.push(next),
        }
        line += rest[..taken].matches('\n').count();
        rest = &rest[taken..];
    }
    if !command.trim().is_empty() {
        commands.push((command_line, command.trim().to_owned()));
    }
    closers.is_empty().then_some(commands)
}

/// How many bytes of `text` belong to a here-document that `end` closes.
fn here_document(text: &str, end: &str) -> Option<usize> {
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        length += line.len();
        if line.trim() == end {
            return Some(length);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_bash_would_ignore() {
        for (script, line, slip) in [
            ("! true; true", 0, Slip::Negated),
            ("true\n  ! grep a b", 1, Slip::Negated),
            ("true; ! true; true", 0, Slip::Negated),
            ("for f in a; do ! test -e $f; done", 0, Slip::Negated),
            ("cat <<'E'\nit's\nE\n! true", 3, Slip::Negated),
            ("# it's\n! true", 1, Slip::Negated),
            ("f() { ! a; b; }", 0, Slip::Negated),
            ("case a in a) ! b;; esac; c", 0, Slip::Negated),
            ("if (a) then b; fi\n! c", 1, Slip::Negated),
            ("(( n = 1 << 2 ))\n! a\nb", 1, Slip::Negated),
            ("a=$(\nb # it's\n)\n! c", 3, Slip::Negated),
            ("false && true; true", 0, Slip::AndList),
            ("false &&\n true\ntrue", 0, Slip::AndList),
            ("[[ a = b ]]\ntrue", 0, Slip::DoubleBracket),
            ("export x=\"$(false)\"; true", 0, Slip::Declaration),
        ] {
            assert_eq!(slips(script), [(line, slip)], "{script}");
        }
    }

    #[test]
    fn leaves_sound_scripts_alone() {
        for script in [
            "a && b",
            "a && b # last\n",
            "! a || exit 1\nb",
            "if ! a && b; then c; fi; d",
            "while\n! a\ndo b; done",
            "find . \\\n ! -name a\nb",
            "cat <<E\n! a\nE\nb",
            "echo 'a\n! b && c'; echo \"$(a && b)\"; d",
            "test ! -e a; echo $((1 << 2)) $#; b <<< c",
            "for n in 1; do a && break; done",
        ] {
            assert_eq!(slips(script), [], "{script}");
        }
    }
}
