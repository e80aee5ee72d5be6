//! A claim while its document is bound: where it is found, or what it became.

use super::locate::{Located, Occurrence};
use super::successor::Successor;
use super::{Backing, Claim, Found};
use crate::extract::Part;

pub struct Standing<'a> {
    pub claim: &'a Claim,
    /// Those under its heading, however many there are.
    pub occurrences: Vec<&'a Occurrence>,
    /// `None` if the claim is stale.
    pub found: Option<Found>,
    /// What its lost copies most likely became.
    pub became: Vec<Successor>,
}

impl<'a> Standing<'a> {
    pub fn new(claim: &'a Claim, located: &'a Located) -> Self {
        let occurrences = located.counted(claim);
        let is_sound = occurrences.iter().all(|it| it.defect.is_none());
        let holds = is_sound && occurrences.len() == claim.occurs;
        Self {
            claim,
            found: holds
                .then(|| Found::of(&occurrences, located.document))
                .flatten(),
            occurrences,
            became: Vec::new(),
        }
    }

    /// The text in which it is found.
    pub fn found_parts(&self) -> impl Iterator<Item = &Part> {
        self.occurrences.iter().flat_map(|it| &it.parts)
    }

    /// The text that it became.
    pub fn new_parts(&self) -> impl Iterator<Item = &Part> {
        self.became.iter().flat_map(|it| &it.parts)
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.found_parts().chain(self.new_parts())
    }
}

impl Claim {
    /// Whether a change to its text only warns. Nothing verified such a claim, so nothing is lost.
    pub(super) fn may_lapse(&self) -> bool {
        matches!(self.backing, Backing::NotInspected(_))
    }
}
