//! Draws findings and problems as a compiler draws its errors.

use std::collections::HashMap;
use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use similar::ChangeTag;

use super::{BAD, GOOD, paint};
use crate::error::Problem;
use crate::receipt::{Failure, Gap, Receipt, Span};
use crate::report::evidence::Notes;
use crate::report::finding::Finding;
use crate::report::inert::{clip, legible, line};
use crate::report::words;
use crate::text::Lines;

/// Findings after this many get one line each.
const IN_FULL: usize = 50;
/// The most bytes of a document that are quoted. Longer lines, as in minified JSON, are not.
const QUOTED: usize = 4000;
/// The width of a log, which has none.
const LOG_WIDTH: usize = 240;

pub fn error(problem: &Problem) -> String {
    of_problem(Level::ERROR, problem)
}

pub fn warning(problem: &Problem) -> String {
    of_problem(Level::WARNING, problem)
}

/// `old` becoming `new`, word by word, for [`super::say`] to print.
pub fn difference(old: &str, new: &str) -> String {
    words::marked(&line(old), &line(new), |tag, run| match tag {
        ChangeTag::Equal => run,
        ChangeTag::Delete => paint(BAD, &run),
        ChangeTag::Insert => paint(GOOD, &run),
    })
}

pub fn failures(receipt: &Receipt) -> String {
    let (mut lines, mut explained) = (HashMap::new(), HashMap::new());
    let failures = worth_telling(receipt).into_iter();
    let findings = failures.map(|failure| Finding::of(receipt, failure));
    let drawn = findings.enumerate().map(|(nth, finding)| match nth {
        ..IN_FULL => in_full(receipt, &told_once(finding, &mut explained), &mut lines),
        _ => in_brief(&finding),
    });
    match drawn.collect::<String>() {
        none if none.is_empty() => none,
        some => format!("\n{some}"),
    }
}

/// The failures, less the claims that an interrupt kept from starting, which the summary counts.
fn worth_telling(receipt: &Receipt) -> Vec<Failure<'_>> {
    let mut failures = receipt.failures();
    failures.retain(|failure| match failure {
        Failure::Claim(claim) if claim.gap == Some(Gap::Interrupted) => {
            claim.runs.iter().any(|run| !run.steps.is_empty())
        }
        _ => true,
    });
    failures
}

/// One canary may serve many claims, and only the first shows what it saw.
fn told_once<'a>(mut finding: Finding<'a>, explained: &mut HashMap<Notes, &'a str>) -> Finding<'a> {
    if let Some(id) = finding.id.filter(|_| finding.evidence.0.len() > 1) {
        let first = *explained.entry(finding.evidence.clone()).or_insert(id);
        if first != id {
            finding.evidence.0.truncate(1);
            finding
                .evidence
                .add("note", &format!("it saw the same as for `{first}` above"));
        }
    }
    finding
}

fn of_problem(level: Level, problem: &Problem) -> String {
    let mut group = Group::with_title(level.secondary_title(legible(&problem.message)));
    if let Some(file) = &problem.file {
        group = group.element(origin(file, problem.line));
    }
    let help = problem.help.iter();
    draw(group.elements(help.map(|help| Level::HELP.message(legible(help))))) + "\n"
}

fn in_brief(finding: &Finding) -> String {
    let place = finding.place.map(|(doc, at)| format!("{doc}:{at}: "));
    let text = clip(finding.text, 80);
    let rest = format!("{}{}: {text}", place.unwrap_or_default(), finding.title());
    let code = paint(BAD, &format!("error[{}]", finding.code));
    format!("{code}: {}\n", line(&rest))
}

fn in_full<'a>(
    receipt: &Receipt,
    finding: &Finding<'a>,
    lines: &mut HashMap<&'a str, Lines>,
) -> String {
    let note = |label: &'static str, text: String| Level::NOTE.with_name(label).message(text);
    let mut parts: Vec<Element> = Vec::new();
    if let Some((doc, at)) = finding.place {
        let quote = receipt.document(doc).zip(finding.span);
        let quote = quote.and_then(|(document, span)| {
            let (source, marked) = excerpt(&document.text, span)?;
            let lines = lines.entry(doc);
            let first = lines.or_insert_with(|| Lines::of(&document.text));
            let snippet = Snippet::source(source).line_start(first.at(span.start));
            let mark = AnnotationKind::Primary.span(marked);
            Some(snippet.path(line(doc)).fold(false).annotation(mark))
        });
        match quote {
            Some(quote) => parts.push(quote.into()),
            None => {
                parts.push(origin(doc, Some(at)).into());
                if !finding.text.is_empty() {
                    parts.push(note("text", clip(&line(finding.text), QUOTED)).into());
                }
            }
        }
    }
    let change = finding.reworded.map(|now| difference(finding.text, now));
    parts.extend(change.map(|change| note("change", change).into()));
    let notes = finding.notes().cloned();
    parts.extend(notes.map(|(label, text)| note(label, text).into()));
    let title = Level::ERROR
        .primary_title(finding.title())
        .id(finding.code.label());
    draw(title.elements(parts)) + "\n\n"
}

/// The legible lines on which `span` lies, and where it is in them.
fn excerpt(text: &str, span: Span) -> Option<(String, Range<usize>)> {
    let before = text.get(..span.start)?.rsplit(['\n', '\r']).next()?;
    let marked = text.get(span.start..span.end)?.trim_end();
    let rest = &text[span.start + marked.len()..];
    let after = rest.split(['\n', '\r']).next()?;
    if before.len() + marked.len() + after.len() > QUOTED {
        return None;
    }
    let [before, marked, after] = [before, marked, after].map(legible);
    let range = before.len()..before.len() + marked.len();
    Some((before + &marked + &after, range))
}

fn origin(file: &str, at: Option<usize>) -> Origin<'static> {
    let origin = Origin::path(line(file));
    match at {
        Some(at) => origin.line(at),
        None => origin,
    }
}

fn draw(group: Group) -> String {
    let size = rustix::termios::tcgetwinsize(io::stdout()).ok();
    let columns = size.map(|size| usize::from(size.ws_col));
    Renderer::styled()
        .term_width(columns.filter(|&width| width > 0).unwrap_or(LOG_WIDTH))
        .render(&[group])
}
