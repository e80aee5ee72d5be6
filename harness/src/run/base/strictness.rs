//! How strictly a bound claim is checked, and what it has given up since another revision.

use std::collections::{BTreeMap, BTreeSet};

use crate::canary::{Canary, Os};
use crate::claim::{Backing, Claim, Quote, Target};
use crate::project::Project;

#[derive(Clone)]
pub struct Strictness {
    admits: Admits,
    /// What `indifferent` names.
    waivers: BTreeSet<String>,
    /// By each canary's name, without those that could not be read. An example or a list of tests
    /// is one entry with no name.
    evidence: BTreeMap<String, Evidence>,
}

/// Which failures leave the gate green.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Admits {
    Nothing,
    OneStep,
    Any,
}

/// How much one canary shows, and where.
#[derive(Clone)]
struct Evidence {
    controls: Controls,
    /// If it is `optional`, the programs for want of which it may be passed over.
    optional: Option<BTreeSet<String>>,
    /// Empty for every system.
    systems: Vec<Os>,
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
        let controls = |off: &Option<String>, subjects: &Option<Vec<String>>, declares: bool| {
            let count = (subjects.as_ref()).map_or(project.config.subjects.len(), Vec::len);
            match off {
                Some(_) => Controls::Off,
                None if count > 0 || declares || has_values => Controls::Run,
                None => Controls::NothingToBreak,
            }
        };
        let of_canary = |it: &Canary| Evidence {
            controls: controls(&it.uncontrolled, &it.subjects, !it.controls.is_empty()),
            optional: (it.context().optional.as_ref())
                .map(|_| it.context().needs.iter().cloned().collect()),
            systems: it.os.clone(),
        };
        let unnamed = |controls, optional| {
            let evidence = Evidence {
                controls,
                optional,
                systems: Vec::new(),
            };
            BTreeMap::from([(String::new(), evidence)])
        };
        let evidence = match &claim.backing {
            Backing::Example(it) => {
                let fixture = (it.fixture.as_ref()).and_then(|it| project.library.fixtures.get(it));
                let optional = fixture.filter(|it| it.context.optional.is_some());
                unnamed(
                    controls(&it.uncontrolled, &it.subjects, false),
                    optional
                        .map(|own| own.context.needs.iter().chain(&it.needs).cloned().collect()),
                )
            }
            Backing::Canaries(names) => (names.iter())
                .filter_map(|it| Some((it.clone(), of_canary(project.library.canaries.get(it)?))))
                .collect(),
            _ => unnamed(Controls::Off, None),
        };
        let admits = (claim.known.as_ref()).map_or(Admits::Nothing, |known| match known.fails_at {
            Some(_) => Admits::OneStep,
            None => Admits::Any,
        });
        Self {
            admits,
            waivers: claim.indifferent.keys().cloned().collect(),
            evidence,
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
        if let Some(waived) = self.waivers.difference(&then.waivers).next() {
            return Some(format!("`indifferent` to `{waived}`"));
        }
        then.evidence.iter().find_map(|(name, was)| {
            let heirs = self.heirs(name, then);
            let mut systems = [Os::Linux, Os::Macos].into_iter();
            systems.find_map(|os| was.lost_on(os, &heirs))
        })
    }

    /// What does the work of the canary that was called `name`: itself or, if the claim no longer
    /// names it, the new canaries, or else those that are left.
    fn heirs(&self, name: &str, then: &Self) -> Vec<&Evidence> {
        if let Some(itself) = self.evidence.get(name) {
            return vec![itself];
        }
        let all = self.evidence.iter();
        let (kept, new): (Vec<_>, _) = all.partition(|(it, _)| then.evidence.contains_key(*it));
        let heirs = if new.is_empty() { kept } else { new };
        heirs.into_iter().map(|(_, it)| it).collect()
    }
}

impl Evidence {
    fn runs_on(&self, os: Os) -> bool {
        self.systems.is_empty() || self.systems.contains(&os)
    }

    /// What is lost on `os` if `heirs` take its place. One that is as strict is enough.
    fn lost_on(&self, os: Os, heirs: &[&Self]) -> Option<String> {
        if !self.runs_on(os) {
            return None;
        }
        let running = heirs.iter().filter(|it| it.runs_on(os));
        let least = running.map(|it| it.given_up_since(self)).min();
        least.unwrap_or_else(|| Some(format!("not run on {}", os.name())))
    }

    fn given_up_since(&self, then: &Self) -> Option<String> {
        if self.controls > then.controls {
            return Some("`uncontrolled`".to_owned());
        }
        let needs = self.optional.as_ref()?;
        match &then.optional {
            None => Some("`optional`".to_owned()),
            Some(needed) => {
                let program = needs.difference(needed).next()?;
                Some(format!("passed over without `{program}`"))
            }
        }
    }
}
