//! The keys under `observe`: four activities, each with three lists of patterns.

use schemars::JsonSchema;
use serde::Deserialize;

use super::judge::Rules;
use super::pattern::{List, Pattern, Surroundings};
use crate::error::{Problem, Result};
use crate::sandbox::Activity;
use crate::yaml::{Cursor, Texts};

/// What to observe.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "any of `network`, `programs`, `writes` and `reads`")]
pub struct Observed {
    /// The HOST:PORT of every IP connection and datagram. A look-up of a name is NAME:53.
    network: Option<Lists>,
    /// The file name of every program that is started, apart from a step's own shell.
    programs: Option<Lists>,
    /// The path of every file or folder that is created, changed, renamed or removed.
    writes: Option<Lists>,
    /// The path of every file that is opened for reading.
    reads: Option<Lists>,
}

/// Lists of glob patterns.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "any of `only`, `never` and `has`")]
struct Lists {
    /// Everything that is seen must match one of these. An empty list allows nothing.
    only: Option<Globs>,
    /// Nothing that is seen may match one of these.
    never: Option<Globs>,
    /// Each of these must be seen.
    has: Option<Globs>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(from = "Texts")]
#[schemars(inline)]
struct Globs(Vec<String>);

impl From<Texts> for Globs {
    fn from(texts: Texts) -> Self {
        Self(texts.into_vec())
    }
}

impl Observed {
    fn each(&self) -> impl Iterator<Item = (Activity, &Lists)> {
        let all = [
            (Activity::Network, &self.network),
            (Activity::Programs, &self.programs),
            (Activity::Writes, &self.writes),
            (Activity::Reads, &self.reads),
        ];
        all.into_iter()
            .filter_map(|(activity, lists)| Some((activity, lists.as_ref()?)))
    }

    pub fn keys(&self) -> Vec<&'static str> {
        self.each().map(|(activity, _)| key(activity)).collect()
    }

    pub fn compile(&self, around: &Surroundings) -> Result<Vec<Rules>> {
        let each = self.each();
        each.map(|(activity, lists)| lists.compile(activity, around))
            .collect()
    }

    pub fn validate(&self, at: &Cursor) -> Result<()> {
        if self.each().next().is_none() {
            return Err(at.problem("`observe` needs `network`, `programs`, `writes` or `reads`"));
        }
        self.each()
            .try_for_each(|(activity, lists)| lists.validate(activity, &at.get(key(activity))))
    }
}

impl Lists {
    fn get(&self, list: List) -> Option<&Vec<String>> {
        let texts = match list {
            List::Only => &self.only,
            List::Never => &self.never,
            List::Has => &self.has,
        };
        texts.as_ref().map(|globs| &globs.0)
    }

    fn validate(&self, activity: Activity, at: &Cursor) -> Result<()> {
        const NOTHING: &str = "to allow nothing, use `only: []`";
        if List::ALL.iter().all(|&list| self.get(list).is_none()) {
            let message = format!("`{}` needs `only`, `never` or `has`", key(activity));
            return Err(at.problem(message).help(NOTHING));
        }
        for list in List::ALL {
            let (at, patterns) = (at.get(list.key()), self.get(list));
            if list != List::Only && patterns.is_some_and(Vec::is_empty) {
                let message = format!("an empty `{}` checks nothing", list.key());
                return Err(at.problem(message).help(NOTHING));
            }
            for written in patterns.into_iter().flatten() {
                Pattern::validate(written, activity, list).map_err(|why| at.problem(why))?;
            }
        }
        Ok(())
    }

    fn compile(&self, activity: Activity, around: &Surroundings) -> Result<Rules> {
        let compile = |list| -> Result<Option<Vec<Pattern>>> {
            let one = |it: &String| Pattern::new(it, activity, list, around).map_err(Problem::new);
            self.get(list)
                .map(|all| all.iter().map(one).collect())
                .transpose()
        };
        Ok(Rules {
            activity,
            only: compile(List::Only)?,
            never: compile(List::Never)?.unwrap_or_default(),
            has: compile(List::Has)?.unwrap_or_default(),
        })
    }
}

pub fn key(activity: Activity) -> &'static str {
    match activity {
        Activity::Network => "network",
        Activity::Programs => "programs",
        Activity::Writes => "writes",
        Activity::Reads => "reads",
    }
}
