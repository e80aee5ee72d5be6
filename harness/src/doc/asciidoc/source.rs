//! Hands out the lines of a text, less those that a condition leaves out.

use super::Reader;
use crate::doc::excerpt::{Excerpt, Line};

pub struct Source<'a> {
    pub text: &'a Excerpt,
    at: usize,
    /// The next line, once the directives before it have run.
    peeked: Option<Line<'a>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a Excerpt) -> Self {
        let (at, peeked) = (0, None);
        Self { text, at, peeked }
    }

    pub fn next(&mut self, reader: &mut Reader) -> Option<Line<'a>> {
        self.peek(reader);
        self.peeked.take()
    }

    pub fn peek(&mut self, reader: &mut Reader) -> Option<Line<'a>> {
        while self.peeked.is_none() && self.at < self.text.text.len() && !reader.out.is_refused() {
            let line = self.text.line_at(self.at);
            self.at = line.next;
            self.peeked = self.run(line, reader);
        }
        self.peeked
    }

    /// Takes the lines up to the first for which `ends` holds, which stays.
    pub fn until(&mut self, reader: &mut Reader, ends: impl Fn(Line) -> bool) -> Excerpt {
        let mut lines = Excerpt::default();
        while let Some(line) = self.peek(reader).filter(|line| !ends(*line)) {
            self.peeked = None;
            lines.append_line(self.text, line);
        }
        lines
    }

    /// Passes over a comment up to `delimiter`, running no directive. Says whether it was closed.
    pub fn skip_comment(&mut self, delimiter: &str) -> bool {
        let last = (self.text.lines_from(self.at)).find(|line| line.text == delimiter);
        self.at = last.map_or(self.text.text.len(), |line| line.next);
        last.is_some()
    }

    /// Runs `line` if it is a directive, and returns the text that it leaves.
    fn run(&mut self, line: Line<'a>, reader: &mut Reader) -> Option<Line<'a>> {
        let Some((name, target, inner)) = directive(line.text) else {
            return Some(line);
        };
        let is_set = |name| reader.attributes.has(name);
        let is_defined = match target.contains('+') {
            true => target.split('+').all(is_set),
            false => target.split(',').any(is_set),
        };
        let mut filled = |part| {
            let part = self.text.part(part);
            reader.attributes.filled(&part, reader.out).text.clone()
        };
        let holds = match name {
            "endif" => return None,
            "include" => {
                let path = filled(target);
                reader.out.include(&path, self.text.offset(line.start));
                return None;
            }
            "ifeval" => compares(&filled(inner)),
            _ => is_defined == (name == "ifdef"),
        };
        let is_one_line = name != "ifeval" && !inner.is_empty();
        let has_words = match (holds, is_one_line) {
            (true, _) => return is_one_line.then(|| line.narrowed(inner)),
            (false, true) => is_prose(inner),
            (false, false) => self.skip_branch(line, reader),
        };
        if has_words {
            let message = "this condition does not hold, so the text under it is unguarded";
            let help = "set the attribute in the document, or move the text out of the condition";
            reader.out.warn(self.text.offset(line.start), message, help);
        }
        None
    }

    /// Passes over the lines up to the `endif` of `opening`, and says whether any is prose.
    fn skip_branch(&mut self, opening: Line, reader: &mut Reader) -> bool {
        let (mut open, mut has_words) = (1, false);
        for line in self.text.lines_from(self.at) {
            self.at = line.next;
            match directive(line.text) {
                Some(("endif", ..)) if open == 1 => return has_words,
                Some(("endif", ..)) => open -= 1,
                Some(("ifeval", ..) | ("ifdef" | "ifndef", _, "")) => open += 1,
                _ => has_words |= is_prose(line.text),
            }
        }
        (reader.out).never_closed("condition", self.text.offset(opening.start));
        false
    }
}

/// The parts of `name::target[inner]`, if it is for the preprocessor.
fn directive(line: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = line.strip_suffix(']')?.split_once("::")?;
    let (target, inner) = rest.split_once('[')?;
    matches!(name, "ifdef" | "ifndef" | "ifeval" | "endif" | "include")
        .then_some((name, target, inner))
}

fn is_prose(line: &str) -> bool {
    line.contains(' ') && !line.starts_with([':', '[', '/']) && !line.starts_with("image:")
}

/// Whether a comparison such as `2 > 1` or `"a" == "b"` holds.
fn compares(expression: &str) -> bool {
    let operators = ["==", "!=", "<=", ">=", "<", ">"];
    let split = |operator| Some((operator, expression.split_once(operator)?));
    let Some((operator, (left, right))) = operators.into_iter().find_map(split) else {
        return false;
    };
    let [left, right] = [left, right].map(|side| side.trim().trim_matches(['"', '\'']));
    let order = match (left.parse::<f64>(), right.parse::<f64>()) {
        (Ok(left), Ok(right)) => left.total_cmp(&right),
        _ => left.cmp(right),
    };
    match operator {
        "==" => order.is_eq(),
        "!=" => order.is_ne(),
        "<=" => order.is_le(),
        ">=" => order.is_ge(),
        "<" => order.is_lt(),
        _ => order.is_gt(),
    }
}
