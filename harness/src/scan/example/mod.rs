//! Runs the console examples that need nothing but a subject and ordinary text utilities.

mod difference;
mod needs;
mod outside;

use std::ops::Range;
use std::time::Duration;

use self::needs::Step;
use self::outside::Outside;
use super::finding::{Kind, Outcome, Verdict};
use super::parallel;
use super::program::Program;
use super::reading::Reading;
use super::runner::{Output, Runner};
use crate::doc::{self, CodeBlock};
use crate::sandbox::Spawn;

/// What bash gives for a pipe whose reader left before its writer was done. That is no failure,
/// and whether it happens is a race.
const BROKEN_PIPE: i32 = 128 + libc::SIGPIPE;

pub fn verdicts(reading: &Reading, programs: &[Program], runner: &Runner) -> Vec<Verdict> {
    let blocks = Vec::from_iter(
        reading
            .document
            .code
            .iter()
            .filter(|it| it.body.contains("$ ")),
    );
    let judged = parallel::map(&blocks, runner.jobs, |block| {
        let commands = doc::console(&block.body).into_iter();
        let mut steps = Vec::from_iter(commands.map(|it| Step::of(it, reading.subjects)));
        steps.truncate(
            steps
                .iter()
                .rposition(Step::is_example)
                .map_or(0, |last| last + 1),
        );
        Session {
            reading,
            programs,
            runner,
            block,
            steps,
        }
        .verdicts()
    });
    judged.into_iter().flatten().collect()
}

/// The commands of one console block, which share a folder.
struct Session<'a> {
    reading: &'a Reading<'a>,
    programs: &'a [Program<'a>],
    runner: &'a Runner<'a>,
    block: &'a CodeBlock,
    steps: Vec<Step>,
}

/// What a step printed, and the first thing that it sought outside its command line.
type Played = (Output, Option<String>);

impl Session<'_> {
    fn verdicts(&self) -> Vec<Verdict> {
        let unconfined = self.runner.unconfined();
        let can_run = unconfined.is_none()
            && self
                .steps
                .iter()
                .any(|it| it.is_example() && it.need.is_none());
        let played = if can_run {
            self.play(self.steps.len(), Manner::Piped)
        } else {
            Vec::new()
        };
        let lines = Vec::from_iter(self.block.body.split_inclusive('\n'));
        let examples = self
            .steps
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_example());
        Vec::from_iter(examples.filter_map(|(nth, step)| {
            let outcome = match step.need.clone().or(unconfined.clone()) {
                Some(why) => Outcome::not_run(why),
                None => self.outcome(nth, played.get(..=nth)?),
            };
            Some(Verdict {
                subject: self.reading.subjects[step.subject?].clone(),
                path: Vec::new(),
                kind: Kind::Example,
                item: step.command.script.clone(),
                span: self.block.body_span(range_of(&lines, step.command.line)),
                outcome,
            })
        }))
    }

    /// Judges the step at `nth`, given what it and those before it printed.
    fn outcome(&self, nth: usize, played: &[Played]) -> Outcome {
        let (step, (output, _)) = (&self.steps[nth], &played[nth]);
        let shown = step.shown();
        let matches = |it: &Output| it.code.is_some() && difference::matches(shown, &it.text);
        if matches(output) {
            return Outcome::pass("it prints what is shown");
        }
        if let Some(doubt) = difference::doubt(step, output) {
            return Outcome::not_run(doubt);
        }
        let again = |manner| self.play(nth + 1, manner).pop().unwrap_or_default();
        if matches(&again(Manner::Terminal).0) {
            return Outcome::pass("on a terminal it prints what is shown");
        }
        if let Some(doubt) = self.dependence(nth, played) {
            return Outcome::not_run(doubt);
        }
        let (repeated, sought) = again(Manner::Observed);
        if let Some(sought) = sought.filter(|_| !step.is_fed) {
            return Outcome::not_run(sought);
        }
        if repeated != *output {
            return Outcome::not_run("its output changes from run to run");
        }
        if again(Manner::Crowded).0 != *output {
            return Outcome::not_run("its output depends on the files in its folder");
        }
        let reason = "the example prints something other than is shown".to_owned();
        let mut outcome = Outcome::fail(reason, &output.command, &output.text);
        if let Some(proof) = &mut outcome.proof {
            proof.shown = Some(shown.join("\n"));
        }
        outcome
    }

    /// Why the step at `nth` may rest on something that was done or said before it.
    fn dependence(&self, nth: usize, played: &[Played]) -> Option<String> {
        let (reading, step) = (self.reading, &self.steps[nth]);
        let was_missed = |(earlier, (output, _)): &(&Step, &Played)| match earlier.need {
            Some(_) => earlier.may_prepare && !(step.is_fed && earlier.subject.is_some()),
            None => output.code != Some(0) && !step.is_fed,
        };
        if let Some((missed, _)) = self.steps[..nth].iter().zip(played).find(was_missed) {
            return Some(format!(
                "it may rest on `{}`, which could not be run",
                missed.command.script
            ));
        }
        let lead_in = reading.words(reading.text_before(self.block.span.start, self.block.section));
        let withdrawal = reading
            .section_withdrawal(self.block.section)
            .or_else(|| lead_in.withdrawal());
        let has_state = || {
            let page = self.programs[step.subject?].page(&[])?;
            let is_earlier = |it: &&super::reading::Invocation| {
                it.arguments
                    .first()
                    .is_some_and(|it| it.span.end <= self.block.span.start)
            };
            let mut earlier = reading.invocations.iter().filter(is_earlier);
            let first = earlier.find(|it| {
                page.help.lists(&it.arguments[0].text)
                    && !step.words.contains(&it.arguments[0].text)
            })?;
            Some(format!(
                "it may rest on the `{}` further up",
                first.arguments[0].text
            ))
        };
        withdrawal
            .or_else(|| lead_in.premise())
            .or_else(|| if step.is_fed { None } else { has_state() })
    }

    /// Runs the first `count` steps in a new sandbox, passing over those that need something.
    fn play(&self, count: usize, manner: Manner) -> Vec<Played> {
        self.runner.in_sandbox(|sandbox| {
            if manner == Manner::Crowded {
                outside::crowd(sandbox, &self.steps[count - 1].words)?;
            }
            let mut played = Vec::new();
            for (nth, step) in self.steps[..count].iter().enumerate() {
                if step.need.is_some() {
                    played.push(Played::default());
                    continue;
                }
                let script = &step.command.script;
                let spawn = Spawn::script(&step.script).terminal(manner == Manner::Terminal);
                let is_observed = manner == Manner::Observed && nth + 1 == count;
                let outside = is_observed.then(|| Outside::watch(sandbox, self.runner.host()));
                let mut output = self
                    .runner
                    .run(sandbox, script, spawn, self.time_limit(step))?;
                if output.code == Some(BROKEN_PIPE) && script.contains('|') {
                    output.code = Some(0);
                }
                played.push((output, outside.and_then(|it| it.sought())));
            }
            Ok(played)
        })
    }

    fn time_limit(&self, step: &Step) -> Duration {
        self.programs[step.subject.unwrap_or(0)].time_limit()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Piped,
    /// As its author ran it.
    Terminal,
    /// Piped, with a note of what the last step seeks.
    Observed,
    /// Piped, in a folder that is not empty.
    Crowded,
}

/// Where the text of the line at `nth` lies in the whole.
fn range_of(lines: &[&str], nth: usize) -> Range<usize> {
    let start = lines[nth].as_ptr().addr() - lines[0].as_ptr().addr();
    start + lines[nth].len() - lines[nth].trim_start().len()..start + lines[nth].trim_end().len()
}
