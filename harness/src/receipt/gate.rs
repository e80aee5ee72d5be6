//! The gate: which findings fail a run.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ClaimRecord, Downgrade, Gap, Receipt, Repository, Status, Unclaimed};

/// What fails the gate unless it is allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Allow {
    NotRun,
    Downgrade,
}

/// What holds the gate unless it is denied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Deny {
    NotInspected,
    Known,
    NotRun,
    Uncontrolled,
    Optional,
}

/// The flags under which a run was judged.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Policy {
    pub allow: Vec<Allow>,
    pub deny: Vec<Deny>,
    pub no_controls: bool,
    pub release: bool,
    /// The commit that `--base` named.
    pub base: Option<String>,
}

/// One reason why the gate does not hold.
#[derive(Clone, Copy, Debug)]
pub enum Failure<'a> {
    Claim(&'a ClaimRecord),
    Unclaimed(&'a Unclaimed),
    Downgrade(&'a Downgrade),
    RepositoryChanged(&'a Repository),
    Interrupted,
}

impl Receipt {
    /// Sets `ok` and `complete` from the rest of the receipt.
    pub fn judge(&mut self) {
        let left_out = |claim: &ClaimRecord| claim.gap == Some(Gap::LeftOut);
        self.complete = !self.interrupted && !self.claims.iter().any(left_out);
        self.ok = self.failures().is_empty();
    }

    pub fn failures(&self) -> Vec<Failure<'_>> {
        let claims = self.claims.iter().filter(|claim| self.fails_gate(claim));
        let unclaimed = self.unclaimed_findings().map(Failure::Unclaimed);
        let failures = claims.map(Failure::Claim).chain(unclaimed);
        failures.chain(self.failures_of_the_run()).collect()
    }

    /// The failures that are no claim's status and no unclaimed text.
    pub fn failures_of_the_run(&self) -> Vec<Failure<'_>> {
        let mut failures = Vec::new();
        if !self.policy.allow.contains(&Allow::Downgrade) {
            failures.extend(self.downgrades.iter().map(Failure::Downgrade));
        }
        let changed = self.repository.iter().filter(|found| !found.unchanged);
        failures.extend(changed.map(Failure::RepositoryChanged));
        failures.extend(self.interrupted.then_some(Failure::Interrupted));
        failures
    }

    pub fn fails_gate(&self, claim: &ClaimRecord) -> bool {
        let denied = |deny| self.policy.deny.contains(&deny);
        match claim.status {
            Status::Pass => claim.uncontrolled.is_some() && denied(Deny::Uncontrolled),
            Status::NotInspected => denied(Deny::NotInspected),
            Status::Known => denied(Deny::Known),
            Status::NotRun => match claim.gap {
                Some(Gap::Undecided) => false,
                Some(Gap::Declared | Gap::OtherSystem) => denied(Deny::NotRun),
                Some(Gap::Optional) => denied(Deny::NotRun) || denied(Deny::Optional),
                Some(Gap::Unmet) | None => {
                    denied(Deny::NotRun) || !self.policy.allow.contains(&Allow::NotRun)
                }
                // A merged receipt selects everything, so a claim that no shard ran counts.
                Some(Gap::LeftOut) => self.selection.is_whole(),
                Some(Gap::Interrupted) => true,
            },
            Status::Vacuous | Status::Error | Status::Fail | Status::Stale | Status::Unclaimed => {
                true
            }
        }
    }
}
