//! Validates the top level of a canary or a fixture.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;

use super::{At, files, step};
use crate::canary::syntax::{
    CanaryFile, CommitKeys, ControlKeys, FixtureFile, GeneratorKeys, TextOr,
};
use crate::canary::variables::OF_THE_SANDBOX;
use crate::canary::{
    Action, Canary, Commit, Context, Control, Fixture, ForAll, Generator, Step, is_program,
};
use crate::error::Result;
use crate::yaml::did_you_mean;

const LONGEST_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

/// The keys that a canary and a fixture both have. Serde's `flatten` would let unknown ones by.
macro_rules! context {
    ($at:ident, $keys:ident) => {
        Context {
            needs: $keys.needs,
            boundaries: $keys.boundaries,
            optional: $keys.optional.and($at.get("optional").reason()?),
            env: $at.get("env").env($keys.env)?,
            setup: $at.get("setup").each($keys.setup, step::step)?,
        }
    };
}

pub fn canary(
    at: &At,
    name: &str,
    keys: CanaryFile,
    fixture: Option<Arc<Fixture>>,
) -> Result<Canary> {
    if keys.steps.is_empty() {
        return Err(
            (at.get("steps").problem("a canary needs at least one step"))
                .help("add `steps:` with, say, `- run: SCRIPT`"),
        );
    }
    let steps = at.get("steps").each(keys.steps, step::step)?;
    let mut canary = Canary::new(name, &at.place().file, fixture, steps);
    canary.context.extend(context!(at, keys));
    names_are_started(&canary)?;

    if keys.os.as_ref().is_some_and(Vec::is_empty) {
        return Err((at.get("os").problem("an empty `os` would never run"))
            .help("remove it to run on any system"));
    }
    canary.os = keys.os.unwrap_or_default();
    canary.subjects = (keys.subjects)
        .map(|names| at.get("subjects").each(names, program))
        .transpose()?;
    canary.timeout = timeout(at, keys.timeout)?.unwrap_or(canary.timeout);
    canary.for_all = match (keys.for_all, keys.cases) {
        (Some(generators), cases) => Some(for_all(at, generators, cases)?),
        (None, Some(_)) => return Err(at.get("cases").problem("`cases` needs `for-all`")),
        (None, None) => None,
    };
    let read = |at: &At, keys| control(at, keys, &canary);
    canary.controls = at.get("controls").each(keys.controls, read)?;
    canary.uncontrolled = keys.uncontrolled.and(at.get("uncontrolled").reason()?);
    Ok(canary)
}

/// Adds what the file says to `fixture`.
pub fn fixture(at: &At, keys: FixtureFile, mut fixture: Fixture) -> Result<Fixture> {
    let commit = |at: &At, keys: CommitKeys| {
        Ok(Commit {
            message: keys.message,
            files: files::committed(&at.get("files"), keys.files)?,
        })
    };
    (fixture.commits).extend(at.get("commits").each(keys.commits, commit)?);
    (fixture.files).extend(files::entries(&at.get("files"), keys.files)?);
    files::stay_inside(at, &fixture)?;
    fixture.remote = keys.remote.unwrap_or(fixture.remote);
    if fixture.remote && fixture.commits.is_empty() {
        return Err(at.get("remote").problem("`remote` needs a commit to push"));
    }
    fixture.context.extend(context!(at, keys));
    fixture.timeout = timeout(at, keys.timeout)?.or(fixture.timeout);
    Ok(fixture)
}

fn timeout(at: &At, written: Option<String>) -> Result<Option<Duration>> {
    let at = at.get("timeout");
    let limit = (written.map(|text| files::duration(&at, &text))).transpose()?;
    if limit.is_some_and(|limit| limit.is_zero() || limit > LONGEST_TIMEOUT) {
        return Err(at.problem("a timeout is more than nothing and at most 24h"));
    }
    Ok(limit)
}

fn program(at: &At, name: String) -> Result<String> {
    if !is_program(&name) {
        let message = format!("`{name}` is not the name of a program on PATH");
        return Err(at.problem(message));
    }
    Ok(name)
}

fn control(at: &At, keys: ControlKeys, canary: &Canary) -> Result<Control> {
    if keys.replace.is_empty() {
        return Err(at.get("replace").problem("`replace` names no program"));
    }
    let steps = canary.step_names();
    if let Some(step) = keys.fails_at.as_deref().filter(|it| !steps.contains(it)) {
        let help = did_you_mean(step, steps)
            .unwrap_or_else(|| format!("give the step that catches it `name: {step}`"));
        let message = format!("none of `steps` is named `{step}`");
        return Err(at.get("fails-at").problem(message).help(help));
    }
    let programs: Vec<_> = keys.replace.keys().map(String::as_str).collect();
    Ok(Control {
        name: (keys.name).unwrap_or_else(|| format!("a stand-in for {}", programs.join(", "))),
        replace: (keys.replace.into_iter())
            .map(|(name, script)| Ok((program(&at.get("replace"), name)?, script.0)))
            .collect::<Result<_>>()?,
        fails_at: keys.fails_at,
    })
}

fn for_all(
    at: &At,
    written: IndexMap<String, TextOr<GeneratorKeys>>,
    cases: Option<usize>,
) -> Result<ForAll> {
    let cases = cases.unwrap_or(ForAll::DEFAULT_CASES);
    if !(1..=ForAll::MOST_CASES).contains(&cases) {
        let message = format!("`cases` is from 1 to {}", ForAll::MOST_CASES);
        return Err(at.get("cases").problem(message));
    }
    let at = at.get("for-all");
    if written.is_empty() {
        return Err(at.problem("`for-all` names no variable"));
    }
    let mut generators = IndexMap::new();
    for (name, keys) in &written {
        let at = at.get(name.as_str());
        let variable = at.variable(name.to_ascii_uppercase().replace('-', "_"))?;
        if OF_THE_SANDBOX.contains(&&*variable) {
            let message = format!("`{name}` would replace the sandbox's own ${variable}");
            return Err(at.problem(message).help("give it another name"));
        }
        let generator = generator(keys).ok_or_else(|| {
            at.problem(format!("`{name}` has no generator")).help(
                "use `{int: [LEAST, GREATEST]}`, `{choice: [A, B]}`, `file-name` or `file-content`",
            )
        })?;
        generators.insert(variable, generator);
    }
    Ok(ForAll { generators, cases })
}

fn generator(keys: &TextOr<GeneratorKeys>) -> Option<Generator> {
    match keys {
        TextOr::Text(word) => match &*word.0 {
            "file-name" => Some(Generator::FileName),
            "file-content" | "file-contents" => Some(Generator::FileContent),
            _ => None,
        },
        TextOr::Other(keys) => match (keys.int, &keys.choice) {
            (Some((least, most)), None) if least <= most => Some(Generator::Int(least, most)),
            (None, Some(words)) if !words.is_empty() => Some(Generator::Choice(
                words.iter().map(|word| word.0.clone()).collect(),
            )),
            _ => None,
        },
    }
}

fn names_are_started(canary: &Canary) -> Result<()> {
    let mut started = HashSet::new();
    let phases = [&canary.context.setup, &canary.steps];
    for step in phases.into_iter().flat_map(|steps| Step::flatten(steps)) {
        let wanted = match &step.action {
            Action::Start(name, _) | Action::Serve(name, _) => {
                let is_server = matches!(step.action, Action::Serve(..));
                started.insert((if is_server { "serve" } else { "start" }, name));
                continue;
            }
            Action::Send { to: process, .. }
            | Action::Await { process, .. }
            | Action::Kill { process, .. }
            | Action::Wait { process, .. } => ("start", process),
            Action::Requests { server, .. } => ("serve", server),
            _ => continue,
        };
        if !started.contains(&wanted) {
            let (verb, name) = wanted;
            let message = format!("no earlier step has `{verb}: {name}`");
            return Err(step.place.problem(message));
        }
    }
    Ok(())
}
