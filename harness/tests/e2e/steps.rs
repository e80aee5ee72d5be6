//! Each step and each check, once where it holds and once where it must not.

mod files;
mod git;
mod invalid;
mod negative;
#[cfg(target_os = "linux")]
mod observe;
mod processes;
mod serve;
mod terminal;
mod timing;

use docanary::receipt::{Receipt, RunRecord, Status};
use docanary::testing::Sandbox;

use crate::support::DOCANARY;

/// One project with a claim for each canary, which has the fixture `base` and no subjects.
fn verify_each(canaries: &[String]) -> Receipt {
    verify_under(1, canaries)
}

fn verify_under(version: u8, canaries: &[String]) -> Receipt {
    let project = Sandbox::builder().subject(DOCANARY).build();
    let (mut readme, mut claims) = (String::new(), "doc: README.md\nclaims:\n".to_owned());
    for (n, canary) in canaries.iter().enumerate() {
        readme += &format!("Case {n} holds.\n\n");
        claims += &format!("  - {{id: c{n}, text: Case {n} holds., canaries: [c{n}]}}\n");
        project.write(
            format!("canaries/c{n}.yaml"),
            format!("fixture: base\n{canary}"),
        );
    }
    let fixture = "commits:\n  - {message: first, files: {a.txt: \"one\\n\"}}\n  \
                   - {message: second, files: {b.txt: \"two\\n\"}}\n";
    project
        .write(
            "docanary.yaml",
            format!("version: {version}\nextractor: off\n"),
        )
        .write("fixtures/base.yaml", fixture)
        .write("README.md", readme)
        .write("claims/readme.yaml", claims);
    project.run("docanary verify || test $? = 1").success();
    Receipt::read(&project.path(".docanary/receipt.json")).unwrap()
}

fn run_of(canary: &str) -> RunRecord {
    verify_each(&[canary.to_owned()])
        .claims
        .remove(0)
        .runs
        .remove(0)
}

/// Each case is a list of steps in flow style, and the last step is the one that decides.
#[track_caller]
fn judged(passing: &[&str], failing: &[&str]) {
    judged_under(1, passing, failing);
}

#[track_caller]
fn judged_under(version: u8, passing: &[&str], failing: &[&str]) {
    let cases = [passing, failing].concat();
    let canaries: Vec<_> = cases
        .iter()
        .map(|it| format!("timeout: 30s\nsteps: [{it}]\n"))
        .collect();
    for (n, claim) in verify_under(version, &canaries).claims.iter().enumerate() {
        let expected = if n < passing.len() {
            Status::Pass
        } else {
            Status::Fail
        };
        assert_eq!(claim.status, expected, "{}: {:?}", cases[n], claim.reason);
        let steps: Vec<serde_yaml::Value> =
            serde_yaml::from_str(&format!("[{}]", cases[n])).unwrap();
        let ran = claim.runs[0].steps.len();
        assert!(
            ran >= steps.len(),
            "{} stopped early: {:?}",
            cases[n],
            claim.reason
        );
        assert!(
            !claim.reason.iter().any(|it| it.contains("timed out")),
            "{}",
            cases[n]
        );
    }
}
