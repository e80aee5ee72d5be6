//! Shards of generated projects, run by the binary and merged.

use docanary::receipt::{Gap, Receipt};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::Project;

/// What the document says after "It does N", and the rest of the claim on "It does N well."
type Kind = (&'static str, &'static str);

const HOLDING: [Kind; 5] = [
    ("well.", "canaries: [greet]"),
    ("well.", "canaries: [bare]"),
    ("well.", "canaries: [fails], known: admitted"),
    ("well.", "not-run: planned"),
    ("well.", "not-inspected: unseen"),
];
const FAILING: [Kind; 5] = [
    ("well.", "canaries: [fails]"),
    ("well.", "canaries: [vacuous]"),
    ("well.", "canaries: [unmet]"),
    ("very well.", "canaries: [greet]"),
    ("well. Except on Windows.", "canaries: [greet]"),
];
const FLAGS: [&str; 4] = ["-j1", "--allow=not-run", "--deny=known", "--no-controls"];

fn project(kinds: &[Kind]) -> Project {
    let project = Project::greeter();
    let (mut page, mut claims) = (String::new(), "doc: README.md\nclaims:\n".to_owned());
    for (n, (said, rest)) in kinds.iter().enumerate() {
        page += &format!("It does {n} {said}\n\n");
        claims += &format!("  - {{id: c{n}, text: It does {n} well., {rest}}}\n");
    }
    for (name, canary) in [
        ("bare", "uncontrolled: slow\nsteps: [{run: greet}]"),
        ("fails", "steps: [{run: greet, stdout: goodbye}]"),
        ("vacuous", "steps: [{run: greet}]"),
        ("unmet", "needs: [no-such-program]\nsteps: [{run: greet}]"),
    ] {
        project.write(&format!("canaries/{name}.yaml"), canary);
    }
    project
        .write("README.md", page)
        .write("claims/readme.yaml", claims);
    project
}

/// Half of the projects have only claims that hold the gate, or hardly any would.
fn kinds() -> impl Strategy<Value = Vec<Kind>> {
    let of = |kinds: Vec<Kind>| prop::collection::vec(prop::sample::select(kinds), 2..10);
    prop_oneof![of(HOLDING.into()), of([HOLDING, FAILING].concat())]
}

fn orders() -> impl Strategy<Value = Vec<usize>> {
    (2..5usize).prop_flat_map(|of| Just(Vec::from_iter(1..=of)).prop_shuffle())
}

fn merge(project: &Project, shards: &[usize]) -> Receipt {
    let files = shards.iter().map(|index| format!("{index}.json"));
    let done = project.command().arg("merge").args(files).output().unwrap();
    let merged: Receipt = serde_json::from_slice(&done.stdout).unwrap();
    assert_eq!(done.status.code(), Some(i32::from(!merged.ok)));
    merged
}

fn untimed(mut receipt: Receipt) -> Receipt {
    (receipt.time, receipt.duration_ms) = Default::default();
    let runs = receipt.claims.iter_mut().flat_map(|claim| &mut claim.runs);
    runs.for_each(|run| run.duration_ms = 0);
    receipt
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        max_shrink_iters: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn merged_shards_equal_the_whole_run_and_none_can_be_spared(
        kinds in kinds(),
        mut order in orders(),
        flag in prop::sample::select(&FLAGS[..]),
    ) {
        let project = project(&kinds);
        for index in &order {
            let shard = format!("--shard={index}/{}", order.len());
            project.docanary(&["verify", flag, &shard, &format!("--receipt={index}.json")]);
        }
        project.docanary(&["verify", flag]);
        prop_assert_eq!(untimed(merge(&project, &order)), untimed(project.receipt()));

        // The first shard is never empty, and the second cannot stand in for it.
        order.iter_mut().for_each(|index| *index = 2.max(*index));
        let short = merge(&project, &order);
        prop_assert_eq!((short.ok, short.complete), (false, false));
        prop_assert_eq!(short.claims[0].gap, Some(Gap::LeftOut));
    }
}
