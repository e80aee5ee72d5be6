//! A canary file: its keys, and their validation.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::generate::Generator;
use super::model::OF_THE_SANDBOX;
use super::{Boundary, Canary, Context, Control, Fixture, ForAll, Os, is_program};
use crate::error::Result;
use crate::step::{Age, Env, Steps, VariableName};
use crate::yaml::{Cursor, Scalar, TextOrKeys, Version, did_you_mean};

const LONGEST_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

/// Steps that run the real program in a throwaway folder and check what it did.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[serde(expecting = "the keys of a canary, such as `steps`")]
pub struct CanaryFile {
    version: Version,
    /// The name of the starting repository under `fixtures/`. Default: an empty folder.
    pub(super) fixture: Option<String>,
    /// Programs. If one is missing, the canary is NOT RUN.
    needs: Vec<String>,
    /// If the sandbox lacks one of these, the canary is NOT RUN.
    boundaries: Vec<Boundary>,
    /// Whether a program makes a sandbox of its own, as bubblewrap does. Writes are then confined
    /// by read-only mounts, since Landlock would keep it from starting.
    nested_sandbox: bool,
    /// The reason why a missing program or boundary does not fail the gate.
    optional: Option<String>,
    /// The systems that it runs on. Default: any.
    os: Option<Vec<Os>>,
    /// The programs that the null control replaces. Default: all of the project's subjects.
    subjects: Option<Vec<String>>,
    /// The time limit for `setup` and `steps` together. Default: 60s.
    timeout: Option<Age>,
    /// Variables for every step.
    env: Env,
    /// Variables to generate. `name` reaches the canary as `$NAME`.
    for_all: Option<IndexMap<String, TextOrKeys<GeneratorKeys>>>,
    /// How many cases `for-all` runs. Default: 16.
    cases: Option<usize>,
    /// Steps that no control changes. If one fails, the result is ERROR.
    setup: Steps,
    /// What to do and to check, in order.
    steps: Steps,
    /// Sabotage under which `steps` must fail.
    #[serde(rename = "controls")]
    _controls: Vec<ControlKeys>,
    /// The reason why no control runs.
    uncontrolled: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[serde(expecting = "`name` and `replace`")]
pub struct ControlKeys {
    name: Option<String>,
    /// For each program, the bash script that stands in for it. `$REAL` is the true one.
    replace: IndexMap<String, Scalar>,
    /// The name of the step that must catch it.
    fails_at: Option<String>,
}

/// One of these keys, or the word `file-name` or `file-content`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "`int` or `choice`")]
struct GeneratorKeys {
    /// The least and the greatest, both included.
    #[schemars(length(equal = 2))]
    int: Option<Vec<i64>>,
    #[serde(alias = "one-of", alias = "choices")]
    choice: Option<Vec<Scalar>>,
}

/// Reads the keys that a canary and a fixture share. Serde's `flatten` would let unknown keys by.
macro_rules! context {
    ($at:ident, $keys:ident) => {{
        crate::step::warn_of_env(&$at.get("env"));
        super::warn_of_needs(&$at.get("needs"));
        Context {
            needs: $keys.needs,
            unexcused: Vec::new(),
            boundaries: $keys.boundaries,
            nested_sandbox: $keys.nested_sandbox,
            optional: $at.get("optional").reason()?,
            env: $keys.env.pairs().collect(),
            setup: Steps::read(&$at.get("setup"))?.0,
        }
    }};
}
pub(super) use context;

impl CanaryFile {
    pub(super) fn into_canary(
        self,
        name: &str,
        fixture: Option<Arc<Fixture>>,
        at: &Cursor,
    ) -> Result<Canary> {
        let Steps(steps) = Steps::read(&at.get("steps"))?;
        if steps.is_empty() {
            let problem = at.get("steps").problem("a canary needs at least one step");
            return Err(problem.help("add `steps:` with, say, `- run: SCRIPT`"));
        }
        let context = context!(at, self);
        let mut canary = Canary::validated(name, &at.place().file, fixture, context, steps)?;
        if self.os.as_ref().is_some_and(Vec::is_empty) {
            let problem = at.get("os").problem("an empty `os` would never run");
            return Err(problem.help("remove it to run on any system"));
        }
        canary.os = self.os.unwrap_or_default();
        let programs = |names| at.get("subjects").each(names, program);
        canary.subjects = self.subjects.map(programs).transpose()?;
        canary.timeout = timeout(at, self.timeout)?.unwrap_or(canary.timeout);
        at.only_with("for-all", &["cases"])?;
        let generate = |generators| for_all(at, generators, self.cases);
        canary.for_all = self.for_all.map(generate).transpose()?;
        canary.read_controls(&at.get("controls"))?;
        canary.uncontrolled = at.get("uncontrolled").reason()?;
        Ok(canary)
    }
}

impl Canary {
    /// Reads the list of controls at this node, if there is one.
    pub fn read_controls(&mut self, at: &Cursor) -> Result<()> {
        let read = |at: &Cursor| control(at, at.parse()?, self);
        self.controls = at.children().iter().map(read).collect::<Result<_>>()?;
        Ok(())
    }
}

pub(super) fn timeout(at: &Cursor, written: Option<Age>) -> Result<Option<Duration>> {
    let limit = written.map(|limit| limit.0);
    if limit.is_some_and(|limit| limit.is_zero() || limit > LONGEST_TIMEOUT) {
        let at = at.get("timeout");
        return Err(at.problem("a timeout is more than nothing and at most 24h"));
    }
    Ok(limit)
}

/// Warns of an entry that no program is named, which would keep the canary from ever running.
pub fn warn_of_needs(needs: &Cursor) {
    let is_odd = |letter: char| letter.is_whitespace() || "<>=,|*$~^;".contains(letter);
    for at in needs.children() {
        if let Some(name) = at.text().filter(|it| it.is_empty() || it.contains(is_odd)) {
            let problem = at.problem(format!("`{name}` is not the name of a program"));
            at.warn(problem.help("list bare names, as in `[git, jq]`; check a version in `setup`"));
        }
    }
}

fn program(at: &Cursor, name: String) -> Result<String> {
    if !is_program(&name) {
        let message = format!("`{name}` is not the name of a program on PATH");
        return Err(at.problem(message));
    }
    Ok(name)
}

fn control(at: &Cursor, keys: ControlKeys, canary: &Canary) -> Result<Control> {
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
        name: keys
            .name
            .unwrap_or_else(|| format!("a stand-in for {}", programs.join(", "))),
        replace: keys
            .replace
            .into_iter()
            .map(|(name, script)| Ok((program(&at.get("replace"), name)?, script.0)))
            .collect::<Result<_>>()?,
        fails_at: keys.fails_at,
    })
}

fn for_all(
    at: &Cursor,
    written: IndexMap<String, TextOrKeys<GeneratorKeys>>,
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
        let variable = Scalar(name.to_ascii_uppercase().replace('-', "_"));
        let VariableName(variable) = variable.try_into().map_err(|why| at.problem(why))?;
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

fn generator(keys: &TextOrKeys<GeneratorKeys>) -> Option<Generator> {
    match keys {
        TextOrKeys::Text(word) => match &*word.0 {
            "file-name" => Some(Generator::FileName),
            "file-content" | "file-contents" => Some(Generator::FileContent),
            _ => None,
        },
        TextOrKeys::Keys(keys) => match (keys.int.as_deref(), &keys.choice) {
            (Some(&[least, most]), None) if least <= most => Some(Generator::Int(least, most)),
            (None, Some(words)) if !words.is_empty() => Some(Generator::Choice(
                words.iter().map(|word| word.0.clone()).collect(),
            )),
            _ => None,
        },
        TextOrKeys::List => None,
    }
}
