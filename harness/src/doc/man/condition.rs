//! Evaluates roff's conditions and numbers as a terminal's formatter does.

use super::tokens::{Escape, delimited, split_name};
use crate::doc::MAX_NESTING;

/// Whether the condition that opens `text` holds, and what follows it.
pub fn condition(text: &str, is_defined: impl Fn(&str) -> bool) -> (bool, &str) {
    let test = text.trim_start_matches('!');
    let is_negated = (text.len() - test.len()) % 2 == 1;
    let (holds, rest) = match test.chars().next() {
        Some('n' | 'o') => (true, &test[1..]),
        Some('t' | 'e' | 'v') => (false, &test[1..]),
        Some('d' | 'r') => {
            let (name, rest) = split_name(&test[1..]);
            (is_defined(name), rest)
        }
        Some('c') => {
            let glyph = test[1..].trim_start();
            (true, glyph.trim_start_matches(|c| c != ' '))
        }
        Some(quote) if !quote.is_ascii_digit() && !"(+-.\\ ".contains(quote) => {
            let (left, rest) = delimited(test);
            let (right, rest) = rest.split_once(quote).unwrap_or((rest, ""));
            (left == right, rest)
        }
        _ => {
            let (value, rest) = number(test, 0);
            (value > 0, rest)
        }
    };
    (holds != is_negated, rest)
}

/// The value of the expression that opens `text`, and what follows it. Roff has no precedence.
pub fn number(text: &str, depth: usize) -> (i64, &str) {
    let (mut value, mut rest) = term(text, depth);
    loop {
        let operators = [
            "<=", ">=", "==", "<?", ">?", "+", "-", "*", "/", "%", "<", ">", "=", "&", ":",
        ];
        let next = if depth > 0 { rest.trim_start() } else { rest };
        let Some(operator) = operators.into_iter().find(|it| next.starts_with(it)) else {
            return (value, next);
        };
        let right;
        (right, rest) = term(&next[operator.len()..], depth);
        value = match operator {
            "+" => value.saturating_add(right),
            "-" => value.saturating_sub(right),
            "*" => value.saturating_mul(right),
            "/" => value.checked_div(right).unwrap_or(0),
            "%" => value.checked_rem(right).unwrap_or(0),
            "<?" => value.min(right),
            ">?" => value.max(right),
            "<" => (value < right).into(),
            ">" => (value > right).into(),
            "<=" => (value <= right).into(),
            ">=" => (value >= right).into(),
            "&" => (value > 0 && right > 0).into(),
            ":" => (value > 0 || right > 0).into(),
            _ => (value == right).into(),
        };
    }
}

fn term(text: &str, depth: usize) -> (i64, &str) {
    /// The width of a character on a terminal, in roff's basic unit.
    const CELL: i64 = 24;
    let text = if depth > 0 { text.trim_start() } else { text };
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let text = text.trim_start_matches(['+', '-']);
    let (value, rest) = if text.starts_with('(') && depth < MAX_NESTING {
        let (value, rest) = number(&text[1..], depth + 1);
        (value, rest.strip_prefix(')').unwrap_or(rest))
    } else if text.starts_with("\\w") {
        let width = Escape::parse(text);
        (CELL * width.argument.len() as i64, &text[width.len..])
    } else {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let value: f64 = text[..text.len() - rest.len()].parse().unwrap_or(0.0);
        let unit = match rest.chars().next() {
            Some('m' | 'n') => CELL,
            Some('v') => 40,
            Some('i') => 240,
            _ => 1,
        };
        ((value * unit as f64) as i64, rest)
    };
    let units = ['u', 'm', 'n', 'v', 'i', 'p', 'c', 'P'];
    let rest = rest.strip_prefix(units).unwrap_or(rest);
    (value.saturating_mul(sign), rest)
}
