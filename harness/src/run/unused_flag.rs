//! Warns when a sentence describes a flag that its canaries never give to the program.
//!
//! The flag control drops only a flag that is given, so it cannot notice this. It is no failure,
//! since the program may get the setting in another way.

use crate::claim::{Backing, Claim, Found, State, Target, named_flags};
use crate::error::Problem;
use crate::project::Bound;
use crate::receipt::{ClaimRecord, ControlKind, Receipt, Status};

pub fn warnings(bound: &Bound, receipt: &Receipt) -> Vec<Problem> {
    let claims = bound.binding.claims.iter().zip(&receipt.claims);
    Vec::from_iter(claims.filter_map(|(placed, record)| match &placed.state {
        State::Found(found) if has_passed_without_flags(record) => warning(&placed.claim, found),
        _ => None,
    }))
}

/// Whether its subjects were controlled, and no flag's control was run or waived.
fn has_passed_without_flags(record: &ClaimRecord) -> bool {
    let controls = || record.runs.iter().flat_map(|run| &run.controls);
    record.status == Status::Pass
        && controls().any(|it| it.kind == ControlKind::Null)
        && controls().all(|it| it.kind != ControlKind::Flag)
}

fn warning(claim: &Claim, found: &Found) -> Option<Problem> {
    let is_sentence =
        matches!(claim.target, Target::Quote(_)) && matches!(claim.backing, Backing::Canaries(_));
    let describes_a_flag = found.option.is_some() || opens_with_flag(&found.text);
    // A default is tested by leaving the flag out.
    if !is_sentence || !describes_a_flag || found.text.to_lowercase().contains("default") {
        return None;
    }
    let flags = Vec::from_iter(named_flags(claim, found, []));
    let help = format!(
        "pass it as a word of its own, or give the claim `indifferent: {{{}: REASON}}`",
        flags.first()?
    );
    let (id, flags) = (&claim.id, flags.join("` or `"));
    let message = format!("claim `{id}` describes `{flags}`, which `steps` give to no subject");
    Some(Problem::new(message).at(&claim.file, claim.line).help(help))
}

/// A negative number is no flag.
fn opens_with_flag(text: &str) -> bool {
    text.starts_with('-')
        && text
            .trim_start_matches('-')
            .starts_with(char::is_alphabetic)
}
