//! Says why a claim is stale, and how it would be bound again.

use super::locate::{Located, Occurrence, is_under};
use super::successor::{Successor, mend};
use super::{Claim, Nearest, Quote, Stale, Target};
use crate::doc::{self, Document, Kind};

/// Why `claim` is stale, given what its lost copies became.
pub fn explain(
    claim: &Claim,
    located: &Located,
    became: &[Successor],
    document: &Document,
) -> Stale {
    let found = located.counted(claim);
    let anywhere = located.anywhere(&claim.target);
    let noun = match claim.target {
        Target::Quote(_) => "its text",
        Target::Table(_) => "its table",
        Target::Example(_) => "its console block",
        Target::Block(_) => "its code block",
    };
    let nearest = became.first().map(|successor| Nearest {
        text: successor.text.clone(),
        line: document.line(successor.span.start),
        span: successor.span.clone(),
    });
    let (id, doc) = (&claim.id, &claim.doc);
    let accept = format!("if it promises the same, run `docanary accept {id}`");
    let restore = format!(
        "restore it, or edit the claim at {}:{}",
        claim.file, claim.line
    );
    let mut stale = Stale {
        reason: format!("{noun} is no longer in {doc}"),
        help: Some(restore),
        wanted: claim.target.wanted(),
        line: (nearest.as_ref().map(|n| n.line)).or(found.first().map(|first| first.line)),
        nearest,
        mends: Vec::new(),
    };

    if let Some(defect) = found.iter().find_map(|found| found.defect.clone()) {
        stale.reason = defect;
    } else if !found.is_empty() {
        let (count, occurs, lines) = (found.len(), claim.occurs, lines(&found));
        stale.reason = format!(
            "{noun} occurs {} ({lines}), not {}",
            times(count),
            times(occurs)
        );
        stale.help = Some(match count > occurs {
            true => format!("say `occurs: {count}`, or pin the claim to a section with `under`"),
            false => format!("word every copy alike, or say `occurs: {count}` and claim the rest"),
        });
    } else if let (Some(under), Some(first)) = (&claim.under, anywhere.first())
        && became.iter().all(|successor| successor.text == first.text)
    {
        let is_heading = |block: &doc::Block| matches!(block.kind, Kind::Heading { .. });
        let mut sections = (document.blocks.iter().enumerate()).filter(|(_, b)| is_heading(b));
        stale.reason = match sections.any(|(at, _)| is_under(under, Some(at), document)) {
            true => format!("{noun} is no longer under `{under}`"),
            false => format!("{doc} has no heading `{under}`"),
        };
        (stale.line, stale.nearest) = (Some(first.line), None);
        // Text that has no successor is another claim's, or `prose`: this claim's copy was deleted.
        let is_text = matches!(claim.target, Target::Quote(Quote::Text(_)));
        if anywhere.len() == claim.occurs
            && !(is_text && became.is_empty())
            && let Some(heading) = document.heading_path(first.section).pop()
        {
            stale.reason += &format!("; it stands under `{heading}`");
            stale.mends = vec![mend(&["under"], doc::escape(heading, document.format))];
        }
    } else if let Some(successor) = became.first() {
        stale.reason = format!("{noun} was reworded");
        stale.mends = successor.mends.clone();
    }

    if let Some(name) = unlisted_value(claim, &stale) {
        stale.help = Some(format!(
            "if `{{{name}}}` is a value, list it: `values: [{name}]`"
        ));
        stale.mends.clear();
    } else if !stale.mends.is_empty() {
        stale.help = Some(accept);
    }
    stale
}

/// A `{name}` that was looked for as it stands, and is not in the document.
fn unlisted_value<'a>(claim: &'a Claim, stale: &Stale) -> Option<&'a str> {
    let Target::Quote(Quote::Text(pattern)) = &claim.target else {
        return None;
    };
    let nearest = &stale.nearest.as_ref()?.text;
    let opened = pattern.literals().flat_map(|text| text.split('{').skip(1));
    let mut names = opened.filter_map(|rest| Some(rest.split_once('}')?.0));
    names.find(|name| super::validate::is_value_name(name) && !nearest.contains('{'))
}

fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}

fn lines(found: &[&Occurrence]) -> String {
    const SHOWN: usize = 8;
    let mut lines: Vec<_> = found
        .iter()
        .take(SHOWN)
        .map(|o| o.line.to_string())
        .collect();
    lines.extend((found.len() > SHOWN).then(|| "…".to_owned()));
    let plural = if found.len() == 1 { "" } else { "s" };
    format!("line{plural} {}", lines.join(", "))
}
