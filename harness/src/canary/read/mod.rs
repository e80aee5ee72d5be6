//! Validates what a canary or fixture file says, with a line for every fault.

mod canary;
mod facts;
mod files;
mod reply;
mod step;

use serde::de::DeserializeOwned;

pub(super) use self::canary::{canary, fixture};
use super::syntax::Env;
use super::variables::is_name;
use crate::error::Result;
use crate::yaml::{Cursor as At, Source};

/// Keys whose values are the user's own JSON, in which a null means something.
const FREE_FORM: [&str; 3] = ["json", "events", "arguments"];

/// The keys of a canary or fixture file, and a cursor at its top.
pub(super) fn parse<T: DeserializeOwned>(source: &Source) -> Result<(At<'_>, T)> {
    let top = source.cursor();
    refuse_what_yaml_drops(&top)?;
    Ok((top, source.parse()?))
}

/// A key with no value would skip its check, and a tag would swallow the `!` of a script.
fn refuse_what_yaml_drops(at: &At) -> Result<()> {
    if at.written().starts_with('!') {
        return Err(at
            .problem("YAML takes a leading `!` for a tag and drops it")
            .help("to expect a script to fail, use `exit: nonzero`; put other text in quotes"));
    }
    if at.key().is_some_and(|key| FREE_FORM.contains(&key)) {
        return Ok(());
    }
    at.require_value()?;
    at.children().iter().try_for_each(refuse_what_yaml_drops)
}

impl At<'_> {
    fn variable(&self, name: String) -> Result<String> {
        if is_name(&name) {
            return Ok(name);
        }
        Err(self
            .problem(format!("`{name}` cannot name a variable"))
            .help("use letters, digits and `_`"))
    }

    fn env(&self, env: Env) -> Result<Vec<(String, String)>> {
        let named = env.into_iter();
        named.map(|(k, v)| Ok((self.variable(k)?, v.0))).collect()
    }
}
