//! The string values of YAML that is itself a document, such as a file of translations.

use std::ops::Range;

use super::events::{Event, Events, Style};
use super::explain::Fault;
use super::outline::within_depth;
use crate::error::Result;

/// Calls `each` with every string value and the span in which it is written, quotes left out.
/// An alias is not a second copy, and a file may hold several YAML documents.
pub fn strings(name: &str, text: &str, each: impl FnMut(&str, Range<usize>)) -> Result<()> {
    walk(text, each).map_err(|fault| fault.locate(name, text))
}

#[derive(Clone, Copy, PartialEq)]
enum Expect {
    Item,
    Key,
    Value,
}

fn walk(text: &str, mut each: impl FnMut(&str, Range<usize>)) -> std::result::Result<(), Fault> {
    let mut events = Events::new(text);
    let mut open = Vec::new();
    while let Some(next) = events.pull()? {
        let is_key = open.last() == Some(&Expect::Key);
        match open.last_mut() {
            Some(expect @ Expect::Key) => *expect = Expect::Value,
            Some(expect @ Expect::Value) => *expect = Expect::Key,
            _ => {}
        }
        match next.event {
            Event::List => open.push(Expect::Item),
            Event::Map => open.push(Expect::Key),
            Event::End => drop(open.pop()),
            Event::Scalar { value, style } if !is_key && is_string(&value, style) => {
                let skipped = preamble(&text[next.span.clone()], style);
                let end = next.span.end - usize::from(style == Style::Quoted);
                each(&value, next.span.start + skipped..end);
            }
            _ => {}
        }
        within_depth(open.len(), next.span.start)?;
    }
    Ok(())
}

fn is_string(value: &str, style: Style) -> bool {
    let typed = ["~", "null", "true", "false"];
    let is_number = value.parse::<f64>().is_ok_and(f64::is_finite);
    style != Style::Plain || !(is_number || typed.iter().any(|t| t.eq_ignore_ascii_case(value)))
}

/// The length of what stands before a scalar's text: a quote, a `|` line, an anchor or a tag.
fn preamble(written: &str, style: Style) -> usize {
    let mut rest = written;
    while rest.starts_with(['&', '!']) {
        rest = rest
            .trim_start_matches(|c: char| !c.is_whitespace())
            .trim_start();
    }
    let opening = match style {
        Style::Plain => 0,
        Style::Quoted => rest.find(['"', '\'']).map_or(0, |quote| quote + 1),
        Style::Block => rest.find(['\n', '\r']).unwrap_or(rest.len()),
    };
    (written.len() - rest.len() + opening).min(written.len() - usize::from(style == Style::Quoted))
}
