//! Holds each attempt against the patterns as it happens, and keeps only what a check will show.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::keys::key;
use super::pattern::{Pattern, Surroundings};
use crate::error::{Problem, Result};
use crate::receipt::Check;
use crate::sandbox::{Access, Activities, Activity, Observer};

/// The most attempts that one check shows. The others are only counted.
const MOST_SHOWN: usize = 10;

/// The patterns for one activity.
pub struct Rules {
    pub activity: Activity,
    pub only: Option<Vec<Pattern>>,
    pub never: Vec<Pattern>,
    pub has: Vec<Pattern>,
}

pub struct Judge {
    rules: Vec<(Rules, Mutex<Findings>)>,
    around: Surroundings,
    /// The first reason why an attempt may have been missed.
    gap: Mutex<Option<String>>,
}

#[derive(Default)]
struct Findings {
    outside_only: Attempts,
    under_never: Attempts,
    /// For each pattern of `has`, whether it was seen.
    seen: Vec<bool>,
}

/// The first few distinct attempts, each with its program, and the number of the others.
#[derive(Default)]
struct Attempts {
    shown: Vec<(String, String)>,
    others: usize,
}

impl Judge {
    pub fn new(rules: Vec<Rules>, around: Surroundings) -> Self {
        let with_findings = |rules: Rules| {
            let findings = Findings {
                seen: vec![false; rules.has.len()],
                ..Findings::default()
            };
            (rules, Mutex::new(findings))
        };
        Self {
            rules: rules.into_iter().map(with_findings).collect(),
            around,
            gap: Mutex::default(),
        }
    }

    /// The checks of `only` and `never`, on what has been seen so far.
    pub fn forbidden(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        for (rules, findings) in &self.rules {
            let (what, findings) = (key(rules.activity), locked(findings));
            if let Some(only) = &rules.only {
                let expected = match &only[..] {
                    [] => "no attempt".to_owned(),
                    some => format!("only {}", joined(some)),
                };
                checks.push(findings.outside_only.check(what, expected));
            }
            if !rules.never.is_empty() {
                let expected = format!("never {}", joined(&rules.never));
                checks.push(findings.under_never.check(what, expected));
            }
        }
        checks
    }

    /// The checks of `has`, on what has been seen so far.
    pub fn required(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        for (rules, findings) in &self.rules {
            for (pattern, &seen) in rules.has.iter().zip(&locked(findings).seen) {
                let expected = format!("an attempt on {}", pattern.written);
                let observed = if seen { "one" } else { "none" };
                checks.push(Check::new(key(rules.activity), expected, observed, seen));
            }
        }
        checks
    }

    /// Fails if an attempt may have been missed.
    pub fn is_complete(&self) -> Result<()> {
        let gap = locked(&self.gap);
        let problem = |why| Problem::new(format!("an attempt may have gone unseen: {why}"));
        gap.as_ref().map(problem).map_or(Ok(()), Err)
    }

    fn describe(&self, access: &Access) -> String {
        match access {
            Access::Connection(peer) => peer.to_string(),
            Access::LookUp { server, names } => match names.last() {
                Some(name) => format!("{name}:{} (a look-up)", server.port()),
                None => format!("{server} (a look-up)"),
            },
            Access::Program { names, interpreter } => {
                let name = names.first().map_or(Path::new(""), |it| it).display();
                match (interpreter.first(), names.get(1..).and_then(<[_]>::last)) {
                    (Some(interpreter), _) => {
                        format!("{name} (a script for {})", interpreter.display())
                    }
                    (None, Some(target)) => format!("{name} (a link to {})", target.display()),
                    (None, None) => name.to_string(),
                }
            }
            Access::Write(target) | Access::Read(target) => match target.links.first() {
                Some(link) => format!(
                    "{} (through {})",
                    self.short(&target.path),
                    self.short(link)
                ),
                None => self.short(&target.path),
            },
        }
    }

    /// A path as a pattern would have it, which is the same in every sandbox.
    fn short(&self, path: &Path) -> String {
        let around = &self.around;
        let starts = [
            (&around.folder, ""),
            (&around.home, "~/"),
            (&around.root, "$SANDBOX/"),
        ];
        let mut below = starts.iter().filter_map(|(start, name)| {
            let rest = path.strip_prefix(start).ok().filter(|it| *it != "")?;
            Some(format!("{name}{}", rest.display()))
        });
        below.next().unwrap_or_else(|| path.display().to_string())
    }
}

impl Observer for Judge {
    fn activities(&self) -> Activities {
        self.rules.iter().map(|(rules, _)| rules.activity).collect()
    }

    fn saw(&self, access: &Access, program: &dyn Fn() -> String) {
        let activity = access.activity();
        let Some((rules, findings)) = self.rules.iter().find(|(it, _)| it.activity == activity)
        else {
            return;
        };
        let matches = |patterns: &[Pattern]| patterns.iter().any(|it| it.matches(access));
        // Reading a device or /proc is held against a program only where a pattern names it.
        let is_exempt = matches!(access, Access::Read(target) if target.is_special);
        let mut findings = locked(findings);
        if !is_exempt && rules.only.as_ref().is_some_and(|only| !matches(only)) {
            findings.outside_only.add(self.describe(access), program);
        }
        if matches(&rules.never) {
            findings.under_never.add(self.describe(access), program);
        }
        for (pattern, seen) in rules.has.iter().zip(&mut findings.seen) {
            *seen = *seen || pattern.matches(access);
        }
        if matches!(access, Access::LookUp { names, .. } if names.is_empty())
            && rules.never.iter().any(Pattern::names_a_host)
        {
            self.missed(&format!("{}: its look-up could not be read", program()));
        }
    }

    fn missed(&self, why: &str) {
        locked(&self.gap).get_or_insert_with(|| why.to_owned());
    }
}

impl Attempts {
    fn add(&mut self, attempt: String, program: &dyn Fn() -> String) {
        if self.shown.iter().any(|(known, _)| *known == attempt) {
            return;
        }
        if self.shown.len() < MOST_SHOWN {
            self.shown.push((attempt, program()));
        } else {
            self.others += 1;
        }
    }

    fn check(&self, what: &str, expected: String) -> Check {
        if self.shown.is_empty() {
            return Check::new(what, expected, "nothing forbidden", true);
        }
        let one_line = |text: &str| text.replace(char::is_control, "\u{fffd}");
        let shown = self.shown.iter();
        let shown = shown.map(|(attempt, program)| one_line(&format!("{attempt} by {program}")));
        let others = (self.others > 0).then(|| format!("and {} more", self.others));
        Check::failed(
            what,
            expected,
            Vec::from_iter(shown.chain(others)).join(", "),
        )
    }
}

fn joined(patterns: &[Pattern]) -> String {
    Vec::from_iter(patterns.iter().map(|it| &*it.written)).join(", ")
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
