//! Says why a claim is stale, and how it would be bound again.

use super::account::pieces_of;
use super::caveat::Words;
use super::locate::{Located, Occurrence, is_under};
use super::standing::Standing;
use super::successor::{Successor, mend};
use super::words::fold;
use super::{Claim, Mend, Nearest, Policy, Quote, Stale, Target};
use crate::doc::{self, Document, Kind};
use crate::rules::Rules;

/// Why a claim is stale. `reworded` has looked for the targets that its successors would give it.
pub fn explain(
    standing: &Standing,
    located: &Located,
    reworded: &Located,
    policy: &Policy,
) -> Stale {
    let (claim, found, became) = (standing.claim, &standing.occurrences, &standing.became);
    let document = located.document;
    let anywhere = located.anywhere(&claim.target);
    let noun = noun(&claim.target);
    let nearest = became.first().map(|it| nearest(it, document, policy));
    let (id, doc, file) = (&claim.id, &claim.doc, &claim.file);
    let line = nearest.as_ref().map(|it| it.line);
    let mut stale = Stale {
        help: Some(format!(
            "restore it, or edit the claim at {file}:{}",
            claim.line
        )),
        line: line.or(found.first().map(|first| first.line)),
        nearest,
        is_absent: anywhere.is_empty(),
        ..Stale::absent(claim, format!("{noun} is no longer in {doc}"))
    };

    if let Some(defect) = found.iter().find_map(|found| found.defect.clone()) {
        stale.reason = defect;
    } else if !found.is_empty() {
        miscounted(claim, found, document, &mut stale);
    } else if let (Some(under), Some(first)) = (&claim.under, anywhere.first())
        && became.iter().all(|successor| successor.text == first.text)
    {
        let is_heading = |block: &doc::Block| matches!(block.kind, Kind::Heading { .. });
        let mut sections =
            (0..document.blocks.len()).filter(|&at| is_heading(&document.blocks[at]));
        stale.reason = if sections.any(|at| is_under(under, Some(at), document)) {
            format!("{noun} is no longer under `{under}`")
        } else {
            format!("{doc} has no heading `{under}`")
        };
        (stale.line, stale.nearest) = (Some(first.line), None);
        // Text that has no successor is another claim's, or `prose`: this claim's copy was deleted.
        let is_text = matches!(claim.target, Target::Quote(Quote::Text(_)));
        if anywhere.len() == claim.occurs
            && !(is_text && became.is_empty())
            && let Some(heading) = document.heading_path(first.section).pop()
        {
            stale.reason += &format!("; it stands under `{heading}`");
            if may_stand_under(heading, policy.rules) {
                stale.mends = vec![mend(&["under"], doc::escape(heading, document.format))];
            }
            stale.help = Some(format!("if it still holds there, say `under: {heading}`"));
        }
    } else if let Some(successor) = became.first() {
        stale.reason = format!("{noun} was reworded");
        stale.mends = binding_mends(claim, successor, reworded, policy).unwrap_or_default();
    } else if let Some(line) = code_block_with(claim, document) {
        stale.reason = format!("its text is in a code block of {doc}, where `text` does not look");
        stale.help = Some("point at the block with `block: FIRST WORDS`".to_owned());
        stale.line = Some(line);
    }

    if let Some(name) = unlisted_value(claim, &stale) {
        stale.help = Some(format!(
            "if `{{{name}}}` is a value, list it: `values: [{name}]`"
        ));
        stale.mends.clear();
    } else if !stale.mends.is_empty() {
        stale.help = Some(format!(
            "if it promises the same, run `docanary accept {id}`"
        ));
    }
    stale
}

/// What a message calls a claim's target.
pub fn noun(target: &Target) -> &'static str {
    match target {
        Target::Quote(_) => "its text",
        Target::Table(_) => "its table",
        Target::Example(_) => "its console block",
        Target::Block(_) => "its code block",
    }
}

fn nearest(successor: &Successor, document: &Document, policy: &Policy) -> Nearest {
    let sentence = match &*successor.parts {
        [part] => {
            let mut around = pieces_of(part.block, document, policy.extractor);
            around.retain(|it| it.range.start < part.range.end && part.range.start < it.range.end);
            let ends = around.first().zip(around.last());
            let text = &document.blocks[part.block].text;
            ends.map(|(first, last)| &text[first.range.start..last.range.end])
        }
        _ => None,
    };
    Nearest {
        text: successor.text.clone(),
        line: document.line(successor.span.start),
        span: successor.span.clone(),
        sentence: sentence.filter(|it| *it != successor.text).map(Into::into),
    }
}

fn miscounted(claim: &Claim, found: &[&Occurrence], document: &Document, stale: &mut Stale) {
    let (count, occurs, noun) = (found.len(), claim.occurs, noun(&claim.target));
    let (seen, lines, wanted) = (times(count), lines(found), times(occurs));
    stale.reason = format!("{noun} occurs {seen} ({lines}), not {wanted}");
    let is_one_section = found.iter().all(|it| it.section == found[0].section);
    let caption = found[0].caption.filter(|_| is_one_section);
    stale.help = Some(match caption.map(|block| &document.blocks[block].text) {
        _ if count < occurs => {
            format!("word every copy alike, or say `occurs: {count}` and claim the rest")
        }
        Some(caption) => format!(
            "say `occurs: {count}`, or name the paragraph that leads into one: `under: {caption:?}`"
        ),
        None => format!("say `occurs: {count}`, or pin the claim to a section with `under`"),
    });
}

/// Whether `accept` may pin a claim to `heading`. To name one that withdraws it takes a person.
fn may_stand_under(heading: &str, rules: Rules) -> bool {
    !(rules.reads_context() && Words::of(heading).withdraws_as_label())
}

/// The edits that point a claim at its successor, if it would then match as it has to.
fn binding_mends(
    claim: &Claim,
    successor: &Successor,
    reworded: &Located,
    policy: &Policy,
) -> Option<Vec<Mend>> {
    let mut mends = successor.mends.clone();
    let mended = Claim {
        target: successor.target.clone()?,
        ..claim.clone()
    };
    let placed = settle(mended, reworded, policy.rules)?;
    let heading = placed.under.filter(|it| Some(it) != claim.under.as_ref());
    mends.extend(heading.map(|it| mend(&["under"], doc::escape(&it, reworded.document.format))));
    Some(mends)
}

/// Each claim as it would have to be to match in `document`, which is not its own, if it can.
pub fn place_in(claims: &[&Claim], document: &Document, rules: Rules) -> Vec<Option<Claim>> {
    let located = Located::new(claims.iter().map(|claim| &claim.target), document, rules);
    let is_here = |claim: &&Claim| !located.anywhere(&claim.target).is_empty();
    let here = claims.iter().map(|&claim| Some(claim).filter(is_here));
    here.map(|claim| settle(claim?.clone(), &located, rules))
        .collect()
}

/// The claim, with its `under` moved to where its target stands, if it then matches.
fn settle(mut claim: Claim, located: &Located, rules: Rules) -> Option<Claim> {
    if claim.under.is_some() && located.counted(&claim).is_empty() {
        let section = located.anywhere(&claim.target).first()?.section;
        let heading = located.document.heading_path(section).pop()?;
        claim.under = Some(may_stand_under(heading, rules).then(|| heading.to_owned())?);
    }
    let matches = Standing::new(&claim, located).found.is_some();
    matches.then_some(claim)
}

/// The line of a code block that holds the words of a `text` claim.
fn code_block_with(claim: &Claim, document: &Document) -> Option<usize> {
    let Target::Quote(Quote::Text(pattern)) = &claim.target else {
        return None;
    };
    let longest = pattern
        .literals()
        .flat_map(|it| it.split(' '))
        .max_by_key(|it| it.len())?;
    let mut likely = document.code.iter().filter(|it| it.body.contains(longest));
    let holder = likely.find(|code| {
        let body = fold(&code.body);
        pattern.literals().all(|text| body.contains(text))
    });
    holder.map(|code| code.line)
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
