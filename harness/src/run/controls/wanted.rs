//! Works out which controls a claim adds to those of its canary, and which of them it waives.

use std::collections::BTreeSet;

use super::other_values::{NONSENSE, is_number};
use crate::claim::{Claim, Found, Target, named_flags};
use crate::receipt::{ControlKind, ControlRecord, ControlResult, Quotation};
use crate::rules::Rules;
use crate::step::Variables;

/// A control that follows from a claim's text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClaimControl {
    /// This variable takes other values, one of which has to be caught.
    Value(String),
    /// This variable becomes a nonsense word.
    Nonsense(String),
    /// This flag is dropped from the subjects' arguments.
    Flag(String),
}

/// What one claim asks of one of its runs.
#[derive(Clone, Default)]
pub struct Wanted {
    pub controls: BTreeSet<ClaimControl>,
    pub waived: Vec<ControlRecord>,
}

impl Wanted {
    /// For the run of `claim` that has these of the document's `values`.
    pub fn of(claim: &Claim, found: &Found, values: &Variables, rules: Rules) -> Self {
        let mut wanted = Self::default();
        let is_row = matches!(claim.target, Target::Table(_));
        for (variable, value) in values {
            if !(is_row && rules.controls_cells_and_flags()) {
                wanted.add(ClaimControl::Value(variable.clone()));
            } else if let Some(reason) = claim.waiver_of_cell(variable, value) {
                wanted.waive(ControlKind::Value, value_name(variable, NONSENSE), reason);
            } else {
                wanted.add(ClaimControl::Nonsense(variable.clone()));
                // Mere arithmetic fails on a word, so a number has to be told from another too.
                if is_number(value) {
                    wanted.add(ClaimControl::Value(variable.clone()));
                }
            }
        }
        if rules.controls_cells_and_flags() {
            for flag in named_flags(claim, found, values.values()) {
                match claim.indifferent.get(&flag) {
                    Some(reason) => wanted.waive(ControlKind::Flag, flag_name(&flag), reason),
                    None => wanted.add(ClaimControl::Flag(flag)),
                }
            }
        }
        wanted
    }

    fn add(&mut self, control: ClaimControl) {
        self.controls.insert(control);
    }

    fn waive(&mut self, kind: ControlKind, name: String, reason: &str) {
        self.waived.push(ControlRecord {
            name,
            kind,
            result: ControlResult::Waived,
            detail: reason.to_owned(),
        });
    }
}

/// The receipt's name for the control that gives `variable` another value.
pub fn value_name(variable: &str, other: &str) -> String {
    format!("${variable} is {}", Quotation::of(other))
}

/// The receipt's name for the control that drops `flag`.
pub fn flag_name(flag: &str) -> String {
    format!("{flag} is dropped")
}
