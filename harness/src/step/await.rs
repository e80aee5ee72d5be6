//! The `await` step.

use std::mem;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::file::File;
use super::matcher::{Matcher, Outputs, Patterns};
use super::needle::Needle;
use super::start::Started;
use super::values::{Needles, Word, scalar};
use super::{Kind, Mentions, Name, Performed, Scope, StepContext};
use crate::error::{Problem, Result};
use crate::receipt::{Check, Quotation, Value};
use crate::sandbox::ProcessId;
use crate::yaml::{Cursor, Scalar};

/// Nothing tells of a port that opens or a pattern that stops matching, so they are tried this often.
const BETWEEN_TRIES: Duration = Duration::from_millis(10);

scalar!(
    /// A number from 1 to 65535, or a variable that holds one.
    Port(String),
    |text| match text.parse::<u16>() {
        Ok(0) | Err(_) if !text.contains('$') => Err(format!("`{text}` is not a port")),
        _ => Ok(text),
    }
);

impl Port {
    fn check(&self, context: &mut StepContext) -> Result<Check> {
        let text = context.expand(&self.0);
        let Ok(port) = text.parse() else {
            return Err(Problem::new(format!("`{text}` is not a port")));
        };
        let is_open = context.sandbox().accepts(port)?;
        let seen = if is_open { "open" } else { "closed" };
        Ok(Check::equal(format!("port {port}"), "open", seen))
    }
}

/// Waits until a started process has printed some text, made a file or opened a port.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Await {
    /// The name that `start` gave the process.
    r#await: Word,
    stdout: Option<Matcher>,
    stderr: Option<Matcher>,
    /// A port of loopback that has to accept a connection.
    port: Option<Port>,
    /// A path to wait for. The keys below describe it, as in a `file` step.
    file: Option<Word>,
    is: Option<Scalar>,
    has: Option<Needles>,
    lacks: Option<Needles>,
    matches: Option<Patterns>,
    absent: Option<bool>,
    /// `file` and the keys that describe it.
    #[serde(skip)]
    file_step: Option<File>,
}

impl Kind for Await {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        if self.file.is_some() {
            return self.file_step.insert(at.parse()?).validate(at);
        }
        let describes_a_file = self.is.is_some()
            || self.has.is_some()
            || self.lacks.is_some()
            || self.matches.is_some()
            || self.absent.is_some();
        let needs = |what| at.problem(format!("`await` needs {what}"));
        if describes_a_file {
            Err(needs("`file` for that key, or the key under `stdout`"))
        } else if self.port.is_some() || self.outputs().matchers().any(Matcher::expects_text) {
            Ok(())
        } else if self.outputs().matchers().next().is_some() {
            let problem = needs("more than `lacks`, which holds before anything is printed");
            Err(problem.help("await some text, or put `lacks` in a `wait` step"))
        } else {
            Err(needs("`stdout`, `stderr`, `file` or `port`"))
        }
    }

    fn describe(&self) -> String {
        format!("await {}", self.r#await.0)
    }

    fn mentions(&self) -> Mentions<'_> {
        let mut denies = self.outputs().denies();
        denies.extend(self.file_step.iter().flat_map(|it| it.mentions().denies));
        Mentions {
            uses: Some(Name::Process(&self.r#await.0)),
            denies,
            checks_stderr: self.stderr.is_some(),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let name = &self.r#await.0;
        let scope = Started::scope(name, context)?;
        context.forget_reactions();
        let started = Started::named(name, context)?;
        let (process, is_first) = (
            started.process,
            !mem::replace(&mut started.was_awaited, true),
        );
        let printed = context.processes().printed(process);
        self.outputs().watch(printed, &scope);
        let repeats = self.count_repeats(context, &scope)?;
        let look = |context: &mut StepContext| self.look(context, process, &repeats, &scope);
        let polls = self.port.is_some() || self.absent == Some(true);
        let (checks, ended) = loop {
            let has_ended = context.processes().status(process).is_some();
            let mut checks = look(context)?;
            // What it is still writing may change the verdict, as may a child that it left.
            let may_change = match holds(&checks) {
                true => self.can_be_undone(&scope),
                false => has_ended,
            };
            if may_change {
                context.processes().settle(process)?;
                checks = look(context)?;
            }
            if holds(&checks) {
                context.check(checks);
                return Ok(());
            } else if has_ended && is_first && context.passes_over_ended() {
                return Ok(());
            } else if has_ended || self.has_printed_what_it_lacks(&checks) {
                break (checks, Ok(()));
            } else if context.processes().status(process).is_none()
                && let Err(halt) = context
                    .processes()
                    .advance_within(polls.then_some(BETWEEN_TRIES))
            {
                break (checks, Err(halt));
            }
        };
        context.check(checks);
        let output = context.processes().printed(process).excerpts();
        context.note_output(output);
        ended.and_then(|()| Started::running(name, context).map(drop))
    }
}

fn holds(checks: &[Check]) -> bool {
    checks.iter().all(|check| check.ok)
}

impl Await {
    /// Checks once all that is awaited.
    fn look(
        &self,
        context: &mut StepContext,
        process: ProcessId,
        repeats: &[(Needle, usize)],
        scope: &Scope,
    ) -> Result<Vec<Check>> {
        let mut checks = Vec::new();
        if let Some(file) = &self.file_step {
            checks = file.watch_and_check(context)?;
        }
        if let Some(port) = &self.port {
            checks.push(port.check(context)?);
        }
        let printed = context.processes().printed(process);
        checks.extend(self.outputs().check(printed, scope));
        for (needle, times) in repeats {
            let seen = needle.find_all(printed.stdout.start()).count();
            let what = format!("times that stdout has {}", Quotation::of(&needle.text));
            checks.push(Check::new(what, *times, seen, seen >= *times));
        }
        Ok(checks)
    }

    /// Whether more text could make it false again once it holds.
    fn can_be_undone(&self, scope: &Scope) -> bool {
        let mut matchers = self.outputs().matchers();
        self.lacks.is_some() || matchers.any(|it| it.can_be_undone(scope))
    }

    /// Output cannot be taken back, so there is then no use in waiting.
    fn has_printed_what_it_lacks(&self, checks: &[Check]) -> bool {
        let is_denied = |it: &Check| !it.ok && matches!(it.expected, Value::Lacks(_));
        self.lacks.is_none() && checks.iter().any(is_denied)
    }

    fn outputs(&self) -> Outputs<'_> {
        Outputs::new(&self.stdout, &self.stderr)
    }

    /// The texts that were awaited before, each with how often it has to have come by now.
    /// Without that, a second `await` of the same text could not fail.
    fn count_repeats(
        &self,
        context: &mut StepContext,
        scope: &Scope,
    ) -> Result<Vec<(Needle, usize)>> {
        let needles = self.stdout.iter().flat_map(Matcher::has);
        let awaited = &mut Started::named(&self.r#await.0, context)?.awaited;
        let counted = needles.map(|written| {
            let needle = Needle::expected(written, scope);
            let times = awaited.entry(needle.text.clone()).and_modify(|n| *n += 1);
            (needle, *times.or_insert(1))
        });
        Ok(counted.filter(|(_, times)| *times > 1).collect())
    }
}
