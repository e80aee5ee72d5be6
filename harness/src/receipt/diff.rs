//! What got better or worse between two receipts.

use std::collections::{HashMap, HashSet};

use super::{ClaimRecord, Failure, Gap, Receipt, Status, Unclaimed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Worse,
    Better,
    Neither,
}

#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    pub direction: Direction,
    pub item: Item<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    /// A claim as it was and as it is.
    Kept(&'a ClaimRecord, &'a ClaimRecord),
    Added(&'a ClaimRecord),
    Deleted(&'a ClaimRecord),
    /// A new failure that is no claim's status, such as unclaimed text.
    Failure(Failure<'a>),
    /// Text that was unclaimed and no longer is.
    Accounted(&'a Unclaimed),
}

/// How much a verdict shows, from most to least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Verified,
    Uncontrolled,
    Excused,
    Failing,
}

pub fn diff<'a>(old: &'a Receipt, new: &'a Receipt) -> Vec<Change<'a>> {
    let (pairs, deleted) = paired(old, new);
    let mut changes = Vec::new();
    let mut add = |direction, item| changes.push(Change { direction, item });
    let mut worsened = HashSet::new();
    for (before, claim) in pairs {
        let now = standing(new, claim);
        let Some(before) = before else {
            let direction = match now {
                Standing::Failing => Direction::Worse,
                Standing::Excused => Direction::Neither,
                Standing::Verified | Standing::Uncontrolled => Direction::Better,
            };
            add(direction, Item::Added(claim));
            continue;
        };
        let was = standing(old, before);
        // Giving up on a failing claim turns the gate green, and is no improvement.
        let demoted = is_bound(before) && !is_bound(claim);
        let direction = match claim.status {
            _ if now > was || demoted || new_waiver(before, claim).is_some() => Direction::Worse,
            Status::Pass if now < was => Direction::Better,
            status if status != before.status => Direction::Neither,
            _ => continue,
        };
        worsened.extend((direction == Direction::Worse).then_some(&before.id));
        add(direction, Item::Kept(before, claim));
    }
    for claim in deleted {
        let direction = match is_bound(claim) {
            true => Direction::Worse,
            false => Direction::Neither,
        };
        worsened.insert(&claim.id);
        add(direction, Item::Deleted(claim));
    }
    let was_changed = old.repository.as_ref().is_some_and(|it| !it.unchanged);
    let is_news = |failure: &Failure| match failure {
        Failure::Downgrade(lost) => {
            !worsened.contains(&lost.id) && old.downgrades.iter().all(|it| it.id != lost.id)
        }
        Failure::RepositoryChanged(_) => !was_changed,
        _ => !old.interrupted,
    };
    let of_the_run = new.failures_of_the_run().into_iter().filter(is_news);
    let unclaimed = unclaimed_only_in(new, old).map(Failure::Unclaimed);
    for failure in unclaimed.chain(of_the_run) {
        add(Direction::Worse, Item::Failure(failure));
    }
    unclaimed_only_in(old, new).for_each(|text| add(Direction::Better, Item::Accounted(text)));
    changes
}

/// A flag or cell whose control `now` waives and the bound claim `before` did not.
pub fn new_waiver<'a>(before: &ClaimRecord, now: &'a ClaimRecord) -> Option<&'a String> {
    let mut waived = now.indifferent.keys().filter(|_| is_bound(before));
    waived.find(|it| !before.indifferent.contains_key(*it))
}

/// Why a person has to read a claim beside its canaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Novelty<'a> {
    NewlyBound,
    /// With its former words.
    Reworded(&'a str),
    OtherCanaries,
}

/// The claims of `new` whose sentence and canaries did not belong together in `old`. No control
/// can tell whether a canary is about its sentence.
pub fn to_review<'a>(old: &'a Receipt, new: &'a Receipt) -> Vec<(&'a ClaimRecord, Novelty<'a>)> {
    let canaries = |claim: &'a ClaimRecord| {
        HashSet::<&str>::from_iter(claim.runs.iter().map(|run| &*run.canary))
    };
    let novelty = |(before, claim): Pair<'a>| {
        let novelty = match before.filter(|it| is_bound(it)) {
            _ if claim.runs.is_empty() || claim.derived => return None,
            None => Novelty::NewlyBound,
            Some(it) if it.text != claim.text => Novelty::Reworded(&it.text),
            Some(it) if !it.runs.is_empty() && canaries(it) != canaries(claim) => {
                Novelty::OtherCanaries
            }
            Some(_) => return None,
        };
        Some((claim, novelty))
    };
    paired(old, new).0.into_iter().filter_map(novelty).collect()
}

type Pair<'a> = (Option<&'a ClaimRecord>, &'a ClaimRecord);

/// Each new claim with the old one of its id or, if it was renamed, of its text; and the rest.
fn paired<'a>(old: &'a Receipt, new: &'a Receipt) -> (Vec<Pair<'a>>, Vec<&'a ClaimRecord>) {
    let mut left: HashMap<_, _> = old.claims.iter().map(|c| (&c.id, c)).collect();
    let mut pairs: Vec<Pair> = new.claims.iter().map(|c| (left.remove(&c.id), c)).collect();
    let unpaired = old.claims.iter().filter(|c| left.contains_key(&c.id));
    let mut by_text: HashMap<_, _> = unpaired.map(|c| ((&c.doc, &c.text), &c.id)).collect();
    for (before, claim) in pairs.iter_mut().filter(|(before, _)| before.is_none()) {
        let renamed = by_text.remove(&(&claim.doc, &claim.text));
        *before = renamed.and_then(|id| left.remove(id));
    }
    let deleted = old.claims.iter().filter(|c| left.contains_key(&c.id));
    (pairs, deleted.collect())
}

fn standing(receipt: &Receipt, claim: &ClaimRecord) -> Standing {
    match claim.status {
        Status::Pass if claim.uncontrolled.is_none() => Standing::Verified,
        Status::Pass => Standing::Uncontrolled,
        // A `--deny` on one side only changes nothing about the claim.
        Status::NotInspected | Status::Known => Standing::Excused,
        _ if matches!(
            claim.gap,
            Some(Gap::Declared | Gap::OtherSystem | Gap::Optional)
        ) =>
        {
            Standing::Excused
        }
        _ if receipt.fails_gate(claim) => Standing::Failing,
        _ => Standing::Excused,
    }
}

fn is_bound(claim: &ClaimRecord) -> bool {
    claim.status != Status::NotInspected && claim.gap != Some(Gap::Declared)
}

fn unclaimed_only_in<'a>(
    receipt: &'a Receipt,
    other: &'a Receipt,
) -> impl Iterator<Item = &'a Unclaimed> {
    let known: HashSet<_> = other.unclaimed.iter().map(|u| (&u.doc, &u.text)).collect();
    receipt
        .unclaimed_findings()
        .filter(move |u| !known.contains(&(&u.doc, &u.text)))
}

#[cfg(test)]
mod tests {
    use super::Direction::{Better, Neither, Worse};
    use super::*;
    use crate::receipt::samples::{claim, receipt, unclaimed};

    fn directions(old: &Receipt, new: &Receipt) -> Vec<Direction> {
        diff(old, new).iter().map(|c| c.direction).collect()
    }

    fn going(old: Option<Status>, new: Option<Status>) -> Vec<Direction> {
        let [old, new] = [old, new].map(|status| receipt(status.map(|s| claim("a", s))));
        directions(&old, &new)
    }

    #[test]
    fn a_pass_that_becomes_anything_else_is_worse() {
        for other in Status::ALL[1..8].iter().copied().map(Some).chain([None]) {
            assert_eq!(going(Some(Status::Pass), other), [Worse], "{other:?}");
            assert_eq!(going(other, Some(Status::Pass)), [Better], "{other:?}");
            assert_eq!(going(other, other), [], "{other:?}");
        }
    }

    #[test]
    fn giving_up_on_a_failure_is_never_better() {
        assert_eq!(
            going(Some(Status::Fail), Some(Status::NotInspected)),
            [Worse]
        );
        assert_eq!(going(Some(Status::Fail), None), [Worse]);
        assert_eq!(going(Some(Status::Fail), Some(Status::Known)), [Neither]);
    }

    #[test]
    fn a_new_claim_is_worse_only_if_it_fails_the_gate() {
        assert_eq!(going(None, Some(Status::Vacuous)), [Worse]);
        assert_eq!(going(None, Some(Status::NotInspected)), [Neither]);
        assert_eq!(going(Some(Status::NotInspected), None), [Neither]);
    }

    #[test]
    fn losing_controls_is_worse_and_renaming_is_no_change() {
        let old = receipt([claim("a", Status::Pass)]);
        let mut new = old.clone();
        new.claims[0].id = "b".into();
        assert_eq!(directions(&old, &new), []);
        new.claims[0].uncontrolled = Some("no subjects".into());
        assert_eq!(directions(&old, &new), [Worse]);
    }

    #[test]
    fn a_run_that_fails_as_a_whole_is_worse_though_no_status_changed() {
        let old = receipt([claim("a", Status::Pass)]);
        let downgrade = r#"{"id": "a", "doc": "", "line": 1, "text": "", "reason": ""}"#;
        let mut spoilt = [old.clone(), old.clone(), old.clone()];
        spoilt[0].interrupted = true;
        spoilt[1].repository.as_mut().unwrap().unchanged = false;
        spoilt[2].downgrades = vec![serde_json::from_str(downgrade).unwrap()];
        for new in &spoilt {
            assert_eq!(directions(&old, new), [Worse]);
            assert_eq!(directions(new, new), []);
        }
        spoilt[2].claims[0].status = Status::Known;
        assert_eq!(directions(&old, &spoilt[2]), [Worse], "it is told once");
    }

    #[test]
    fn unclaimed_text_counts_when_it_comes_or_goes_but_not_when_it_moves() {
        let clean = receipt([]);
        let mut loose = clean.clone();
        loose.unclaimed.push(unclaimed("Except on Windows."));
        assert_eq!(directions(&clean, &loose), [Worse]);
        assert_eq!(directions(&loose, &clean), [Better]);
        let mut moved = loose.clone();
        moved.unclaimed[0].line += 1;
        assert_eq!(directions(&loose, &moved), []);
    }
}
