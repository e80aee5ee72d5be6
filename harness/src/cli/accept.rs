//! `docanary accept`: rebinds stale claims to their new wording or their new document.

use std::collections::HashSet;
use std::process::ExitCode;

use super::gate;
use crate::claim::{self, Backing, Claim, Draft, Nearest, Placed, Rule, Stale, State, Unclaimed};
use crate::error::{Problem, Result};
use crate::project::{Bound, Move, Outputs, Project};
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

/// How many characters of a sentence are shown on each side of a claim that is a part of it.
const CONTEXT: usize = 200;

pub fn run(args: Args) -> Result<ExitCode> {
    let project = Project::open(&Project::find_dir()?)?;
    if args.prune {
        return prune(&project);
    }
    let named = args.ids.iter().map(|id| Ok(&project.claim(id)?.id));
    let named: HashSet<_> = named.collect::<Result<_>>()?;
    let is_chosen = |claim: &Claim| args.all || named.contains(&claim.id);
    let mut chosen = project.all_claims().filter(|claim| is_chosen(claim));
    let has_commands = chosen.any(|claim| project.config.is_command(&claim.doc));
    let bound = bind(&project, has_commands)?;

    let mut stale = Vec::new();
    let mut holds = true;
    for Placed { claim, state } in bound
        .binding
        .claims
        .iter()
        .filter(|it| is_chosen(&it.claim))
    {
        match state {
            State::Found(_) if args.all => {}
            State::Found(_) => terminal::say(&format!("{}: it matches already\n", claim.id)),
            State::Stale(why) | State::Lapsed(why) if why.can_be_accepted() => {
                stale.push((claim, why));
            }
            State::Lapsed(why) if args.all => terminal::warning(&refusal(claim, why)),
            State::Stale(why) | State::Lapsed(why) => {
                terminal::error(&refusal(claim, why));
                holds = false;
            }
        }
    }
    if !args.all {
        stale.extend(rows_around(&stale, &bound));
    }
    let moves = project.rebind(&stale, &bound)?;
    for (claim, why) in stale.iter().filter(|(_, why)| why.moved_to.is_none()) {
        show(claim, why, &project);
    }
    moves.iter().for_each(show_move);
    let rerecorded = rerecord(&stale, &bound, args.all)?;
    if args.all && holds && stale.is_empty() && rerecorded == 0 {
        terminal::say("No claim is stale.\n");
    }
    Ok(gate(holds))
}

/// Command documents take a build, so they are read only if they are `needed`.
fn bind(project: &Project, needed: bool) -> Result<Bound> {
    if needed {
        return project.bind(&crate::run::outputs(project)?);
    }
    project.bind(&Outputs::new())
}

/// The lapsed claims on rows in which nothing changed but the wording of `accepted` claims.
fn rows_around<'a>(accepted: &[(&Claim, &Stale)], bound: &'a Bound) -> Vec<(&'a Claim, &'a Stale)> {
    let around = |placed: &'a Placed| {
        let (claim, State::Lapsed(why)) = (&placed.claim, &placed.state) else {
            return None;
        };
        let row = why.nearest.as_ref()?;
        let holds = |(other, inner): &(&Claim, &Stale)| {
            let is_inside = |it: &Nearest| row.span.contains(&it.span.start);
            other.doc == claim.doc && inner.nearest.as_ref().is_some_and(is_inside)
        };
        let mut findings = bound.binding.unclaimed.iter();
        let is_around = accepted.iter().any(holds)
            && accepted.iter().all(|(other, _)| other.id != claim.id)
            && !findings.any(|it| it.doc == claim.doc && it.span == row.span);
        is_around.then_some((claim, why))
    };
    bound.binding.claims.iter().filter_map(around).collect()
}

/// Brings up to date the entries for the rows and items in which a claim was just rebound and, with
/// `all`, every `prose` entry that was reworded. Says how many there were.
fn rerecord(accepted: &[(&Claim, &Stale)], before: &Bound, all: bool) -> Result<usize> {
    let project = Project::open(&Project::find_dir()?)?;
    let bound = project.bind(&Outputs::new())?;
    let is_pinned = |text: &Unclaimed| matches!(text.draft, Draft::Pinned { .. });
    let earlier = before.binding.unclaimed.iter().filter(|it| is_pinned(it));
    let earlier: HashSet<_> = earlier.map(|text| (&text.doc, &text.span)).collect();
    let follows = |text: &Unclaimed| {
        let is_around = |(claim, why): &(&Claim, &Stale)| {
            let overlaps =
                |it: &Nearest| it.span.start < text.span.end && text.span.start < it.span.end;
            claim.doc == text.doc && why.nearest.as_ref().is_some_and(overlaps)
        };
        is_pinned(text)
            && !earlier.contains(&(&text.doc, &text.span))
            && accepted.iter().any(is_around)
    };
    let (texts, mut open): (Vec<_>, Vec<_>) = (bound.binding.unclaimed.iter().cloned())
        .partition(|text| follows(text) || all && text.replaces.is_some());
    project.rerecord(&texts, &bound)?;
    for text in texts.iter().filter(|text| !follows(text)) {
        let old = text.replaces.as_ref().map_or("", |old| &old.text);
        let mut change = terminal::difference(old, text.recorded_text());
        if let Rule::Item(_, number) = text.rule {
            change += &format!(" (now item {number})");
        }
        terminal::say(&format!("{}:{}: {change}\n", text.doc, text.line));
        if let Some(id) = text.rule.bears_on() {
            name_evidence(project.claim(id)?, &project);
        }
    }
    open.retain(|text| !matches!(text.rule, Rule::Reworded(_)));
    if let Some(Unclaimed { doc, line, .. }) = open.first() {
        let problem = Problem::new("there is unclaimed text besides").at(doc, *line);
        terminal::warning(&problem.help("`docanary check` shows all of it"));
    }
    Ok(texts.len())
}

fn prune(project: &Project) -> Result<ExitCode> {
    let mut files = project.claims.iter();
    let has_commands = files.any(|file| project.config.is_command(&file.doc));
    let gone = bind(project, has_commands)?.binding.gone;
    project.prune(&gone)?;
    for entry in &gone {
        let change = terminal::difference(&entry.text, "");
        terminal::say(&format!("{}: {change}\n", entry.file));
    }
    if gone.is_empty() {
        terminal::say("Nothing to remove.\n");
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints all that changed in a claim, and what a reviewer should read again because of it.
fn show(claim: &Claim, why: &Stale, project: &Project) {
    let id = &claim.id;
    if let Some(mend) = why.mends.iter().find(|mend| mend.keys == ["under"]) {
        let old = claim.under.as_deref().unwrap_or_default();
        let change = terminal::difference(old, &mend.value);
        terminal::say(&format!("{id}: under {change}\n"));
    }
    let Some(new) = &why.nearest else { return };
    let change = terminal::difference(&why.wanted, &new.text);
    terminal::say(&format!("{id}: {change}\n"));
    if let Some((before, after)) = new
        .sentence
        .as_ref()
        .and_then(|it| it.split_once(&new.text))
    {
        let start = before
            .char_indices()
            .rev()
            .nth(CONTEXT)
            .map_or(0, |it| it.0);
        let after: String = after.chars().take(CONTEXT).collect();
        let (before, text) = (&before[start..], &new.text);
        terminal::say_inert(&format!("  it is a part of: {before}{text}{after}\n"));
    }
    name_evidence(claim, project);
    if claim.backing.is_bound() && claim::negations(&why.wanted) != claim::negations(&new.text) {
        let problem = Problem::new(format!("`{id}` gained or lost a negation"));
        let problem = problem.at(&claim.file, claim.line);
        terminal::warning(&problem.help("make sure that its canaries show what it now says"));
    }
}

/// Names the canaries or tests of a claim whose meaning may have changed.
fn name_evidence(claim: &Claim, project: &Project) {
    let evidence = match &claim.backing {
        Backing::Canaries(names) => names.iter().map(|it| project.canary_file(it)).collect(),
        Backing::Tests(names) => names.clone(),
        Backing::Example(_) | Backing::NotRun(_) | Backing::NotInspected(_) => return,
    };
    terminal::say_inert(&format!("  read again: {}\n", evidence.join(", ")));
}

fn show_move(Move { to, entries }: &Move) {
    for Claim { id, doc, .. } in &entries.claims {
        terminal::say_inert(&format!("{id}: moved from {doc} to {to}\n"));
    }
}

fn refusal(claim: &Claim, why: &Stale) -> Problem {
    let problem = Problem::new(format!("cannot rebind `{}`: {}", claim.id, why.reason));
    let help = why.help.as_deref().unwrap_or("edit the claim by hand");
    problem.at(&claim.file, claim.line).help(help)
}
