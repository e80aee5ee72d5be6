//! The `race` step.

use std::collections::BTreeMap;
use std::process::ExitStatus;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::exit::{self, Exit};
use super::matcher::{Matcher, Outputs};
use super::values::{Env, Needles};
use super::{Kind, Mentions, Performed, StepContext, Variables, script};
use crate::error::Result;
use crate::receipt::Check;
use crate::yaml::Cursor;

const MOST_COPIES: usize = 256;

/// Releases several copies of a script at the same moment, and counts how they end.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Race {
    /// How many copies to run. Each finds its number in `$COPY`.
    race: usize,
    /// A script for `bash -euo pipefail`.
    run: Needles,
    /// How many copies end with each exit code. Default: all with 0.
    #[serde(default)]
    #[schemars(with = "IndexMap<String, usize>")]
    exits: IndexMap<Exit, usize>,
    stdout: Option<Matcher>,
    stderr: Option<Matcher>,
    /// The folder to run in.
    r#in: Option<String>,
    #[serde(default)]
    env: Env,
}

impl Kind for Race {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        let copies = self.race;
        if !(1..=MOST_COPIES).contains(&copies) {
            let message = format!("a race has from 1 to {MOST_COPIES} copies");
            let problem = at.get("race").problem(message);
            return Err(problem.help("for more, race several times"));
        }
        if !at.has("exits") {
            self.exits.insert(Exit::Code("0".into()), copies);
        }
        let total = self.exits.values().fold(0, |sum, &n| n.saturating_add(sum));
        if total != copies {
            let message = format!("`exits` counts {total} results of {copies} copies");
            return Err(at.get("exits").problem(message));
        }
        // Exact codes take their copies before `nonzero` does.
        self.exits
            .sort_by_cached_key(|exit, _| *exit == Exit::Nonzero);
        script::validate_one(at, &self.run)
    }

    fn describe(&self) -> String {
        format!("race {}", self.run.concat())
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            denies: Outputs::new(&self.stdout, &self.stderr).denies(),
            env: Some(&self.env),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let script = self.run.concat();
        context.note_script(script.clone());
        let outputs = Outputs::new(&self.stdout, &self.stderr);
        let scope = context.scope_with(Some(&self.env));
        context.in_foreground(outputs, &scope, |context| {
            let spawn = context.script(&script, self.r#in.as_deref(), &self.env)?;
            let ended = context.processes().race(&spawn, self.race)?;
            context.check([self.count(&ended, context.variables())]);
            if !outputs.expects_complaint(false) {
                let complaints = context.processes().foreground().complaints(false);
                let mut exits = self.exits.keys();
                let false_start =
                    exits.find_map(|it| exit::false_start(Some(it), complaints, &scope));
                context.check(false_start);
            }
            Ok(())
        })
    }
}

impl Race {
    fn count(&self, ended: &[ExitStatus], variables: &Variables) -> Check {
        let (mut left, mut wanted, mut ok) = (ended.to_vec(), Vec::new(), true);
        for (way, count) in &self.exits {
            let before = left.len();
            left.retain(|status| !exit::check(Some(way), *status, &[], variables).ok);
            ok &= before - left.len() == *count;
            wanted.push(format!("{}: {count}", way.expanded(variables)));
        }
        let mut tally = BTreeMap::new();
        for &status in ended {
            *tally.entry(exit::describe(status).to_string()).or_insert(0) += 1;
        }
        let seen = Vec::from_iter(tally.iter().map(|(way, n)| format!("{way}: {n}")));
        Check::new("exits", wanted.join(", "), seen.join(", "), ok)
    }
}
