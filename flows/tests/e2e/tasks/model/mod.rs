//! Seeded sequences of what a user, agents and belay do, with belay struck down along the way.
//!
//! After each belay command and the recovery that follows it, `invariants` checks that no byte is
//! lost, that the base has gained exactly the task's work or nothing, and that the user's
//! uncommitted changes are intact.
//!
//! `BELAY_MODEL_SECONDS` keeps trying new seeds for that long, `BELAY_MODEL_SEED` is the first seed,
//! and `BELAY_MODEL_PROGRAM` names another belay to test.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

mod fault;
mod invariants;
mod project;

use std::time::{Duration, Instant};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use self::fault::{BETWEEN_STEPS, Fault};
use self::invariants::Verb;
use self::project::{IN_PLACE, Project};

const SEEDS: u64 = 3;
const ACTIONS: usize = 60;

struct Dice(TestRng);

impl Dice {
    fn new(seed: u64) -> Self {
        let bytes = seed.to_le_bytes().repeat(4);
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &bytes))
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.0.next_u32() % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Commands differ in length, so the range is drawn too.
    fn fault(&mut self) -> Option<Fault> {
        let (kind, calls) = match self.below(6) {
            0 => return None,
            1 | 2 => ("step", 12),
            _ => (self.pick(&BETWEEN_STEPS), self.pick(&[25, 60, 150])),
        };
        let at = 1 + self.below(calls);
        Some(Fault { kind, at })
    }
}

fn act(project: &mut Project, dice: &mut Dice) {
    let (name, file) = (dice.pick(&["a", "a", "b", IN_PLACE]), dice.below(3));
    let faults = [dice.fault(), dice.fault().filter(|_| dice.below(3) == 0)];
    if dice.below(4) == 0 {
        return match dice.below(8) {
            0 | 1 => project.user_edits(file),
            2 => project.user_stages(file),
            3..=5 => project.user_commits(file),
            6 => project.user_amends(file),
            _ => project.user_resets(),
        };
    }
    let verb = match (project.is_open(name), name == IN_PLACE, dice.below(20)) {
        (false, ..) => Verb::Start,
        (_, _, 0..=4) => return project.agent_edits(name, &file.to_string()),
        (_, _, 5 | 6) => Verb::Wip,
        (_, _, 7 | 8) => Verb::Land,
        (_, _, 9) => Verb::Drop,
        (_, true, _) => return project.agent_edits(name, &file.to_string()),
        (_, _, 10) => return project.agent_edits(name, "ignored.log"),
        (_, _, 11) => return project.agent_deletes(name, file),
        (_, _, 12) => return project.agent_stages(name),
        (_, _, 13) => return project.agent_commits(name),
        (_, _, 14) => return project.agent_amends(name),
        (_, _, 15) => return project.agent_catches_up(name, "merge"),
        (_, _, 16) => return project.agent_catches_up(name, "rebase"),
        (_, _, 17) => Verb::Rollback,
        _ => Verb::Sync,
    };
    project.belay_does(verb, name, faults);
}

fn setting(name: &str) -> Option<u64> {
    Some(std::env::var(name).ok()?.parse().expect("a whole number"))
}

#[test]
fn random_histories_keep_every_invariant() {
    let first = setting("BELAY_MODEL_SEED").unwrap_or(0);
    let end = setting("BELAY_MODEL_SECONDS").map(|time| Instant::now() + Duration::from_secs(time));
    let goes_on = |seed: &u64| end.map_or(*seed < first + SEEDS, |end| Instant::now() < end);
    let (mut seeds, mut commands, mut struck) = (0, 0, 0);
    for seed in (first..).take_while(goes_on) {
        let (mut dice, mut project) = (Dice::new(seed), Project::new(&format!("seed {seed}")));
        if seed % 2 == 1 {
            project.add_check();
        }
        for _ in 0..ACTIONS {
            act(&mut project, &mut dice);
        }
        for name in ["a", "b", IN_PLACE] {
            if project.is_open(name) {
                project.belay_does(Verb::Land, name, [None, None]);
            }
        }
        (seeds, commands, struck) = (
            seeds + 1,
            commands + project.commands,
            struck + project.struck,
        );
    }
    println!("{seeds} seeds, {commands} belay commands, {struck} of them struck");
    assert!(struck > 0, "no fault ever struck");
}

/// Kills `verb` at its first durable step, then at its second, and so on until it gets through.
fn kill_at_each_step(verb: Verb, name: &'static str) {
    let mut project = Project::new("each step");
    project.user_edits(0);
    project.user_stages(0);
    project.user_edits(0);
    for at in 1.. {
        match (verb, project.is_open(name)) {
            (Verb::Start, true) => project.belay_does(Verb::Drop, name, [None, None]),
            (Verb::Start, false) | (_, true) => {}
            (_, false) => project.belay_does(Verb::Start, name, [None, None]),
        }
        if verb != Verb::Start {
            for file in ["0", "1", "ignored.log"] {
                project.agent_edits(name, file);
            }
        }
        if verb == Verb::Sync {
            project.user_commits(1);
        }
        let before = project.struck;
        project.belay_does(verb, name, [Some(Fault { kind: "step", at }), None]);
        if project.struck == before {
            return assert!(at > 1, "it was never killed");
        }
    }
}

#[test]
fn start_is_killed_at_each_step() {
    kill_at_each_step(Verb::Start, "a");
    kill_at_each_step(Verb::Start, IN_PLACE);
}

#[test]
fn wip_is_killed_at_each_step() {
    kill_at_each_step(Verb::Wip, "a");
}

#[test]
fn sync_is_killed_at_each_step() {
    kill_at_each_step(Verb::Sync, "a");
}

#[test]
fn land_is_killed_at_each_step() {
    kill_at_each_step(Verb::Land, "a");
    kill_at_each_step(Verb::Land, IN_PLACE);
}

#[test]
fn drop_is_killed_at_each_step() {
    kill_at_each_step(Verb::Drop, "a");
}

#[test]
fn rollback_is_killed_at_each_step() {
    kill_at_each_step(Verb::Rollback, "a");
}
