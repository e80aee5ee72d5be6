//! Makes the canary of each `example` claim, but for the block that it runs.

use std::collections::HashMap;

use super::Project;
use crate::canary::{Canary, Context, Library, warn_of_needs};
use crate::claim::{Backing, Claim, Example};
use crate::error::Result;
use crate::step::Step;
use crate::yaml::Cursor;

impl Project {
    /// The canaries by their claims' ids. Loads the fixtures that they name into `library`.
    pub(super) fn read_examples(&self, library: &mut Library) -> Result<HashMap<String, Canary>> {
        let mut canaries = HashMap::new();
        for file in &self.claims {
            let examples = Vec::from_iter(file.claims.iter().filter_map(|claim| {
                let Backing::Example(keys) = &claim.backing else {
                    return None;
                };
                Some((claim, keys))
            }));
            if examples.is_empty() {
                continue;
            }
            let source = self.read_yaml(&file.path)?;
            let claims = source.cursor().under(self.config.rules).get("claims");
            for (claim, keys) in examples {
                let canary = canary(&claims.get(claim.index), claim, keys, library)?;
                canaries.insert(claim.id.clone(), canary);
            }
            library.warnings.extend(claims.take_warnings());
        }
        Ok(canaries)
    }
}

fn canary(at: &Cursor, claim: &Claim, keys: &Example, library: &mut Library) -> Result<Canary> {
    let fixture = library.fixture_named_at(keys.fixture.as_deref(), &at.get("fixture"))?;
    warn_of_needs(&at.get("needs"));
    let context = Context {
        needs: keys.needs.clone(),
        setup: steps(&at.get("setup"))?,
        ..Context::default()
    };
    let name = format!("example {}", claim.id);
    let mut canary =
        Canary::validated(&name, &claim.doc, fixture, context, steps(&at.get("then"))?)?;
    canary.read_controls(&at.get("controls"))?;
    canary.subjects = keys.subjects.clone();
    canary.uncontrolled = keys.uncontrolled.clone();
    Ok(canary)
}

/// Reads a list of steps, in which a script alone stands for a `run` step.
fn steps(at: &Cursor) -> Result<Vec<Step>> {
    let step = |at: &Cursor| match at.text() {
        Some(script) => Ok(Step::run(script, at)),
        None => Step::read(at),
    };
    at.children().iter().map(step).collect()
}
