//! The variables of a run, and their expansion outside scripts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Action, Canary, Matcher, Step};
use crate::error::Problem;
use crate::yaml::did_you_mean;

/// What a canary may rely on, and must not replace.
pub(super) const OF_THE_SANDBOX: [&str; 5] = ["PATH", "HOME", "TMPDIR", "SANDBOX", "PROJECT"];

/// The variables of a run by their full names, such as `CLAIM_KEEP`.
pub type Variables = BTreeMap<String, String>;

static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\$(?:(\w+)|\{(\w+)\})").expect("the pattern is a valid constant")
});

/// Replaces `$NAME` and `${NAME}` once. Any other `$` stays, and so does one inside a value.
pub fn expand(text: &str, variables: &Variables) -> String {
    if !text.contains('$') {
        return text.to_owned();
    }
    let value = |found: &Captures| {
        let (whole, [name]) = found.extract();
        variables.get(name).map_or(whole, String::as_str).to_owned()
    };
    REFERENCE.replace_all(text, value).into_owned()
}

impl Canary {
    /// A name that is no variable stays as it is, and then nothing has it and no file is at it.
    /// So warn where `lacks` or `absent` has one that is a slip from its own or those `given`.
    pub fn misspelt(&self, mut given: Vec<String>) -> Vec<Problem> {
        let steps = [
            Step::flatten(&self.context.setup),
            Step::flatten(&self.steps),
        ]
        .concat();
        given.extend(OF_THE_SANDBOX.map(String::from));
        given.extend(self.context.env.iter().map(|(name, _)| name.clone()));
        given.extend(
            self.for_all
                .iter()
                .flat_map(|all| all.generators.keys().cloned()),
        );
        given.extend(steps.iter().filter_map(|step| match &step.action {
            Action::Run { save, .. } => save.clone(),
            Action::Serve(name, _) => Some(name.clone()),
            _ => None,
        }));
        let mut warnings = Vec::new();
        for step in steps {
            let texts = denied(&step.action).into_iter();
            for found in texts.flat_map(|text| REFERENCE.captures_iter(text)) {
                let (_, [name]) = found.extract();
                if !given.iter().any(|known| known == name)
                    && let Some(help) = did_you_mean(name, given.iter().map(String::as_str))
                {
                    let message = format!("`${name}` is no variable, so this may check nothing");
                    warnings.push(step.place.problem(message).help(help));
                }
            }
        }
        warnings
    }
}

/// The texts and paths that a step expects not to find.
fn denied(action: &Action) -> Vec<&String> {
    let matchers: Vec<&Matcher> = match action {
        Action::File(path, facts) if facts.absent => return vec![path],
        Action::File(_, facts) => facts.content.iter().collect(),
        Action::Git(_, facts) => facts.subjects.values().collect(),
        Action::Requests { body, .. } => body.iter().collect(),
        Action::Run { outputs, .. }
        | Action::Await { outputs, .. }
        | Action::Wait { outputs, .. }
        | Action::Race { outputs, .. } => outputs.stdout.iter().chain(&outputs.stderr).collect(),
        _ => Vec::new(),
    };
    matchers.into_iter().flat_map(|it| &it.lacks).collect()
}

pub fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expands_known_names_once() {
        let variables = [("A", "$B"), ("B", "b")].map(|(k, v)| (k.into(), v.into()));
        assert_eq!(
            expand("$A ${B}x $Bx $5 $ $B개", &variables.into()),
            "$B bx $Bx $5 $ b개"
        );
    }
}
