//! How strictly a bound claim is checked, and what it has given up since another revision.

use std::collections::BTreeMap;

use crate::canary::Os;
use crate::claim::{Backing, Claim, Quote, Target};
use crate::project::Project;

#[derive(Clone)]
pub struct Strictness {
    admits: Admits,
    /// By each canary's name. `None` if the canaries could not be read.
    controls: Option<BTreeMap<String, Controls>>,
    left_out: Vec<Os>,
    optional: bool,
}

/// Which failures hold the gate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Admits {
    Nothing,
    OneStep,
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Controls {
    Run,
    NothingToBreak,
    Off,
}

impl Strictness {
    pub fn of(project: &Project, claim: &Claim) -> Self {
        let has_values = match &claim.target {
            Target::Quote(Quote::Text(pattern)) => !pattern.names().is_empty(),
            Target::Table(_) | Target::Block(_) => true,
            Target::Quote(Quote::Digest(_)) | Target::Example(_) => false,
        };
        let state = |off: &Option<String>, subjects: &Option<Vec<String>>, declares: bool| {
            let count = (subjects.as_ref()).map_or(project.config.subjects.len(), Vec::len);
            match off {
                Some(_) => Controls::Off,
                None if count > 0 || declares || has_values => Controls::Run,
                None => Controls::NothingToBreak,
            }
        };
        let unnamed = |controls| Some([(String::new(), controls)].into());
        let (mut left_out, mut optional) = (Vec::new(), false);
        let controls = match &claim.backing {
            Backing::Example(it) => {
                let fixture = (it.fixture.as_ref()).and_then(|it| project.library.fixtures.get(it));
                optional = fixture.is_some_and(|it| it.context.optional.is_some());
                unnamed(state(&it.uncontrolled, &it.subjects, false))
            }
            Backing::Canaries(names) => (names.iter())
                .map(|name| {
                    let it = project.library.canaries.get(name)?;
                    optional |= it.context().optional.is_some();
                    let is_left_out = |os: &Os| !it.os.is_empty() && !it.os.contains(os);
                    left_out.extend([Os::Linux, Os::Macos].into_iter().filter(is_left_out));
                    let controls = state(&it.uncontrolled, &it.subjects, !it.controls.is_empty());
                    Some((name.clone(), controls))
                })
                .collect(),
            _ => unnamed(Controls::Off),
        };
        let admits = (claim.known.as_ref()).map_or(Admits::Nothing, |known| match known.fails_at {
            Some(_) => Admits::OneStep,
            None => Admits::Any,
        });
        Self {
            admits,
            controls,
            left_out,
            optional,
        }
    }

    /// What the claim is now and was not `then`, if it is checked less strictly.
    pub fn given_up_since(&self, then: &Self) -> Option<String> {
        if self.admits > then.admits {
            return Some(match then.admits {
                Admits::Nothing => "`known`".to_owned(),
                _ => "`known` at any step".to_owned(),
            });
        }
        let (now, before) = self.controls.as_ref().zip(then.controls.as_ref())?;
        // A new or renamed canary is held to the weakest that there was.
        let was = |name| before.get(name).or(before.values().max());
        if now.iter().any(|(name, it)| Some(it) > was(name)) {
            return Some("`uncontrolled`".to_owned());
        }
        if self.optional && !then.optional {
            return Some("`optional`".to_owned());
        }
        let os = (self.left_out.iter()).find(|os| !then.left_out.contains(os))?;
        Some(format!("not run on {}", os.name()))
    }
}
