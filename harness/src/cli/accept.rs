//! `docanary accept`: rebinds stale claims to their new wording.

use std::collections::HashSet;
use std::process::ExitCode;

use super::gate;
use crate::claim::{Claim, Placed, Stale, State};
use crate::error::{Problem, Result};
use crate::project::{Bound, Outputs, Project};
use crate::report::terminal;

/// Rebind stale claims to their reworded text, and show the difference
#[derive(clap::Args)]
#[command(override_usage = "docanary accept <ID>...|--all|--prune")]
pub struct Args {
    /// The claims to rebind.
    #[arg(value_name = "ID", required_unless_present_any = ["all", "prune"])]
    ids: Vec<String>,
    /// Rebind every stale claim.
    #[arg(long, conflicts_with = "ids")]
    all: bool,
    /// Remove the prose and the not-inspected claims whose text is gone.
    #[arg(long, exclusive = true)]
    prune: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let project = Project::open(&Project::find_dir()?)?;
    if args.prune {
        return prune(&project);
    }
    let named = args
        .ids
        .iter()
        .map(|id| project.claim(id).map(|claim| &claim.id));
    let named: HashSet<_> = named.collect::<Result<_>>()?;
    let is_chosen = |claim: &Claim| args.all || named.contains(&claim.id);
    let mut chosen = project.all_claims().filter(|claim| is_chosen(claim));
    let bound = bind(
        &project,
        chosen.any(|claim| project.config.is_command(&claim.doc)),
    )?;

    let mut stale = Vec::new();
    let mut lapsed = HashSet::new();
    for Placed { claim, state } in bound.binding.claims.iter().filter(|p| is_chosen(&p.claim)) {
        match state {
            State::Found(_) if args.all => {}
            State::Found(_) => terminal::say(&format!("{}: it matches already\n", claim.id)),
            State::Stale(why) | State::Lapsed(why) => stale.push((claim, why)),
        }
        lapsed.extend(matches!(state, State::Lapsed(_)).then_some(&claim.id));
    }
    if args.all && stale.is_empty() {
        terminal::say("No claim is stale.\n");
    }

    let rebound = project.rebind(&stale, &bound)?;
    let mut holds = true;
    for (claim, why) in stale {
        if rebound.contains(&*claim.id) {
            show(claim, why);
        } else if args.all && lapsed.contains(&claim.id) {
            terminal::warning(&refusal(claim, why));
        } else {
            terminal::error(&refusal(claim, why));
            holds = false;
        }
    }
    Ok(gate(holds))
}

/// Command documents take a build, so they are read only if they are `needed`.
fn bind(project: &Project, needed: bool) -> Result<Bound> {
    match needed {
        true => project.bind(&crate::run::outputs(project)?),
        false => project.bind(&Outputs::new()),
    }
}

fn prune(project: &Project) -> Result<ExitCode> {
    let has_commands = project
        .claims
        .iter()
        .any(|file| project.config.is_command(&file.doc));
    let gone = bind(project, has_commands)?.binding.gone;
    project.prune(&gone)?;
    for entry in &gone {
        terminal::say(&format!(
            "{}: {}\n",
            entry.file,
            terminal::difference(&entry.text, "")
        ));
    }
    if gone.is_empty() {
        terminal::say("Nothing to remove.\n");
    }
    Ok(ExitCode::SUCCESS)
}

fn show(claim: &Claim, why: &Stale) {
    let (old, new) = match &why.nearest {
        Some(nearest) => (why.wanted.clone(), nearest.text.clone()),
        None => {
            let heading = claim.under.as_deref().unwrap_or_default();
            (
                format!("under {heading}"),
                format!("under {}", why.mends[0].value),
            )
        }
    };
    terminal::say(&format!(
        "{}: {}\n",
        claim.id,
        terminal::difference(&old, &new)
    ));
    if claim.backing.is_bound() && negations(&old) != negations(&new) {
        let problem = Problem::new(format!("`{}` gained or lost a negation", claim.id));
        let problem = problem.at(&claim.file, claim.line);
        terminal::warning(&problem.help("make sure that its canaries show what it now says"));
    }
}

/// A canary passes as before when its sentence is reversed, so this is worth a second look.
fn negations(text: &str) -> usize {
    const ENGLISH: [&str; 9] = [
        "no", "not", "never", "cannot", "none", "nothing", "without", "except", "unless",
    ];
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric());
    let marks = ["n't", "않", "없", "못"].map(|mark| text.matches(mark).count());
    words.filter(|word| ENGLISH.contains(word)).count() + marks.iter().sum::<usize>()
}

fn refusal(claim: &Claim, why: &Stale) -> Problem {
    let (reason, help) = match why.mends.is_empty() {
        true => (why.reason.as_str(), why.help.as_deref()),
        false => (
            "its new wording does not match as often as `occurs` says",
            None,
        ),
    };
    let problem = Problem::new(format!("cannot rebind `{}`: {reason}", claim.id));
    (problem.at(&claim.file, claim.line)).help(help.unwrap_or("edit the claim by hand"))
}
