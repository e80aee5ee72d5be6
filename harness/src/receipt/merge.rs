//! Joins the receipts of shards into one.

use std::collections::{BTreeMap, BTreeSet};

use super::{ClaimRecord, Gap, Receipt, Repository, Selection};
use crate::error::{Problem, Result};

/// The receipt of a whole run, in which a claim that no shard ran fails the gate.
/// Each shard comes with the name by which an error calls it.
pub fn merge(shards: Vec<(String, Receipt)>) -> Result<Receipt> {
    for (name, shard) in &shards {
        if let Some(why) = flaw(shard) {
            return Err(Problem::new(why).in_file(name).help("run that shard again"));
        }
    }
    let mut shards = shards.into_iter();
    let (first, mut whole) = shards.next().ok_or(Problem::new("no receipts to merge"))?;
    whole.selection = Selection::default();
    for (name, shard) in shards {
        if let Some(what) = difference(&whole, &shard) {
            let problem = Problem::new(format!("not a shard of the same run as {first}: {what}"));
            return Err(problem.in_file(name).help(
                "run all shards on one commit with the same flags; build once, and hand each shard `--subject`",
            ));
        }
        absorb(&mut whole, &name, shard);
    }
    // A shard lacks the new wording of a stale claim that it left out, so the lists interleave.
    let names = whole.documents.iter().map(|doc| &doc.name);
    let order: BTreeMap<_, _> = names.zip(0..).collect();
    (whole.unclaimed).sort_by_key(|it| (order.get(&it.doc), it.spans.first().map(|s| s.start)));
    whole.judge();
    Ok(whole)
}

/// Why a receipt can be no part of a whole.
fn flaw(shard: &Receipt) -> Option<&'static str> {
    if shard.interrupted && shard.inputs.config.is_empty() {
        Some("the run was interrupted before it had read its inputs")
    } else if !shard.ok && shard.failures().is_empty() {
        // Judging the whole anew would turn it green.
        Some("the receipt says that its gate fails, and holds no failure")
    } else {
        None
    }
}

/// The first thing that the verdicts rest on and the two do not share.
fn difference(ours: &Receipt, theirs: &Receipt) -> Option<String> {
    let (ours, theirs) = (basis(ours), basis(theirs));
    let mut names = ours.keys().chain(theirs.keys());
    let name = names.find(|name| ours.get(*name) != theirs.get(*name))?;
    Some(format!("they differ in {}", name.1))
}

/// Numbered so that a file that differs is named before what follows from it.
fn basis(receipt: &Receipt) -> BTreeMap<(u8, String), String> {
    let inputs = &receipt.inputs;
    let files = [
        ("document", &inputs.documents),
        ("claims file", &inputs.claims),
        ("canary", &inputs.canaries),
        ("fixture", &inputs.fixtures),
    ];
    let mut basis = BTreeMap::new();
    for (kind, digests) in files {
        let named = digests.iter();
        basis.extend(named.map(|(name, sum)| ((0, format!("the {kind} {name}")), sum.clone())));
    }
    let subjects = receipt.subjects.iter();
    basis.extend(subjects.map(|(name, s)| ((0, format!("the subject {name}")), s.sha256.clone())));

    let mut policy = receipt.policy.clone();
    policy.allow.sort_by_key(|&allowed| allowed as u8);
    policy.allow.dedup();
    policy.deny.sort_by_key(|&denied| denied as u8);
    policy.deny.dedup();
    let commit = receipt.source.as_ref().map(|source| &source.commit);
    let edits = receipt.source.as_ref().map(|source| &source.edits);
    let ids: Vec<_> = receipt.claims.iter().map(|claim| &claim.id).collect();
    let rest = [
        ("docanary.yaml", inputs.config.clone()),
        ("the commit", format!("{commit:?}")),
        ("uncommitted changes to tracked files", format!("{edits:?}")),
        (
            "the version of docanary",
            format!("{:?}", receipt.tools.get("docanary")),
        ),
        ("the flags that set the gate", format!("{policy:?}")),
        ("the list of claims", format!("{ids:?}")),
    ];
    basis.extend(
        (1..)
            .zip(rest)
            .map(|(nth, (name, value))| ((nth, name.into()), value)),
    );
    basis
}

fn absorb(whole: &mut Receipt, name: &str, mut shard: Receipt) {
    for (nth, theirs) in std::mem::take(&mut shard.claims).into_iter().enumerate() {
        if weight(whole, &theirs) > weight(whole, &whole.claims[nth]) {
            whole.claims[nth] = theirs;
        }
    }
    whole.interrupted |= shard.interrupted;
    whole.time = shard.time.min(std::mem::take(&mut whole.time));
    whole.duration_ms = whole.duration_ms.max(shard.duration_ms);
    whole.boundaries.writes &= shard.boundaries.writes;
    whole.boundaries.network &= shard.boundaries.network;
    whole.boundaries.processes &= shard.boundaries.processes;
    if let Some((ours, theirs)) = whole.source.as_mut().zip(shard.source) {
        ours.dirty |= theirs.dirty;
    }
    whole.repository = match (whole.repository.take(), shard.repository) {
        (Some(ours), Some(theirs)) => Some(joined(ours, theirs)),
        // One shard cannot vouch for a checkout that another could not read.
        (ours, theirs) => ours.or(theirs).filter(|found| !found.unchanged),
    };
    for (tool, theirs) in shard.tools {
        let ours = whole.tools.entry(tool).or_default();
        let both = ours.split_terminator("; ").chain(theirs.split("; "));
        *ours = Vec::from_iter(BTreeSet::from_iter(both)).join("; ");
    }
    // Each shard may have run the project's tests itself, and written a report of the same name.
    for (file, digest) in shard.inputs.junit {
        let is_taken = whole
            .inputs
            .junit
            .get(&file)
            .is_some_and(|it| *it != digest);
        let file = if is_taken {
            format!("{file} of {name}")
        } else {
            file
        };
        whole.inputs.junit.insert(file, digest);
    }
    unite(&mut whole.unclaimed, shard.unclaimed);
    unite(&mut whole.downgrades, shard.downgrades);
    unite(&mut whole.warnings, shard.warnings);
}

/// Any verdict outweighs none, and where shards overlap the worse one stands.
fn weight(whole: &Receipt, claim: &ClaimRecord) -> impl Ord + use<> {
    (
        claim.gap != Some(Gap::LeftOut),
        whole.fails_gate(claim),
        claim.status,
        claim.gap,
        claim.uncontrolled.is_some(),
    )
}

fn joined(mut ours: Repository, theirs: Repository) -> Repository {
    ours.unchanged &= theirs.unchanged;
    ours.pushed |= theirs.pushed;
    ours.hook_installed |= theirs.hook_installed;
    unite(&mut ours.changes, theirs.changes);
    ours
}

fn unite<T: PartialEq>(ours: &mut Vec<T>, mut theirs: Vec<T>) {
    if *ours != theirs {
        theirs.retain(|item| !ours.contains(item));
        ours.append(&mut theirs);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::receipt::samples::{claim, receipt};
    use crate::receipt::{Shard, Status, SubjectRecord};

    fn shard(whole: &Receipt, index: usize, of: usize) -> (String, Receipt) {
        let mut part = whole.clone();
        part.selection.shard = Some(Shard { index, of });
        for (position, claim) in part.claims.iter_mut().enumerate() {
            if !part.selection.includes(position, &claim.id) {
                (claim.status, claim.gap) = (Status::NotRun, Some(Gap::LeftOut));
            }
        }
        part.judge();
        (format!("{index}.json"), part)
    }

    fn merged_after(spoil: impl Fn(&mut Receipt)) -> Result<Receipt> {
        let whole = receipt([claim("a", Status::Pass), claim("b", Status::Pass)]);
        let mut second = shard(&whole, 2, 2);
        spoil(&mut second.1);
        merge(vec![shard(&whole, 1, 2), second])
    }

    #[test]
    fn a_foreign_shard_is_refused_with_what_differs() {
        let refusal = |spoil: fn(&mut Receipt)| merged_after(spoil).unwrap_err().to_string();
        let other_program = |r: &mut Receipt| {
            r.subjects.insert("greet".into(), SubjectRecord::default());
        };
        assert!(refusal(other_program).ends_with("the subject greet"));
        assert!(refusal(|r| r.inputs.documents.clear()).ends_with("the document README.md"));
        assert!(refusal(|r| r.inputs.config.clear()).ends_with("docanary.yaml"));
        assert!(refusal(|r| r.policy.no_controls = true).contains("flags"));
        assert!(refusal(|r| r.source = None).ends_with("the commit"));
        assert!(refusal(|r| r.claims.reverse()).starts_with("2.json: "));
    }

    #[test]
    fn what_went_wrong_in_any_shard_stays() {
        assert!(merged_after(|_| ()).unwrap().ok);
        assert!(!merged_after(|r| r.interrupted = true).unwrap().ok);
        assert!(
            !merged_after(|r| r.claims[0] = claim("a", Status::Fail))
                .unwrap()
                .ok
        );
        let touched = |r: &mut Receipt| r.repository.as_mut().unwrap().unchanged = false;
        assert!(!merged_after(touched).unwrap().ok);
        let unconfined = merged_after(|r| r.boundaries.network = false).unwrap();
        assert!(!unconfined.boundaries.network);
    }

    #[test]
    fn the_whole_says_no_more_than_every_shard_can() {
        let unread = merged_after(|r| r.repository = None).unwrap();
        assert_eq!(unread.repository, None);
        let elsewhere = merged_after(|r| r.tools.extend([("git".into(), "2.39".into())]));
        assert_eq!(elsewhere.unwrap().tools["git"], "2.39; 2.47");

        let refusal = |spoil: fn(&mut Receipt)| merged_after(spoil).unwrap_err().to_string();
        assert!(refusal(|r| r.ok = false).ends_with("holds no failure"));
        let never_begun = |r: &mut Receipt| (r.interrupted, r.inputs) = (true, Default::default());
        assert!(refusal(never_begun).contains("interrupted"));
    }
}
