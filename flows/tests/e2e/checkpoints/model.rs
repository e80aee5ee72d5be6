//! Random edits, checkpoints, rollbacks and prunes, against a record of what each must restore.

use std::collections::HashMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{Held, State};
use crate::support::World;

const KEEP: usize = 4;
/// Never in a checkpoint, so never to be touched.
const IGNORED: &str = "notes.ignored";

#[derive(Clone, Debug)]
enum Step {
    Write(PathBuf, u8, usize),
    Link(PathBuf, PathBuf),
    MakeFolder(PathBuf),
    Remove(PathBuf),
    Rename(Index, PathBuf),
    Chmod(Index, u32),
    /// Enough files to make a pack.
    Flood(u8),
    WriteIgnored(u8),
    /// Lets the stat cache trust what is there.
    Settle,
    Checkpoint,
    RollBack(Index),
    RollBackPath(Index, &'static str),
    Prune,
}

/// Few, so that steps collide, and such that git sorts them otherwise as folders.
fn name() -> impl Strategy<Value = &'static str> {
    select(&["a", "a.b", "a0", "é \n"][..])
}

fn path() -> impl Strategy<Value = PathBuf> {
    vec(name(), 1..=3).prop_map(PathBuf::from_iter)
}

fn step() -> impl Strategy<Value = Step> {
    let size = select(&[0, 3, 3, 3, 5_000, 140_000][..]);
    let mode = select(&[0o600, 0o644, 0o664, 0o700, 0o755, 0o444][..]);
    prop_oneof![
        8 => (path(), 0..3u8, size).prop_map(|(path, byte, size)| Step::Write(path, byte, size)),
        2 => (path(), path()).prop_map(|(path, target)| Step::Link(path, target)),
        1 => path().prop_map(Step::MakeFolder),
        2 => path().prop_map(Step::Remove),
        3 => (any::<Index>(), path()).prop_map(|(from, to)| Step::Rename(from, to)),
        3 => (any::<Index>(), mode).prop_map(|(which, mode)| Step::Chmod(which, mode)),
        1 => (0..3u8).prop_map(Step::Flood),
        1 => any::<u8>().prop_map(Step::WriteIgnored),
        1 => Just(Step::Settle),
        6 => Just(Step::Checkpoint),
        3 => any::<Index>().prop_map(Step::RollBack),
        2 => (any::<Index>(), name()).prop_map(|(which, name)| Step::RollBackPath(which, name)),
        2 => Just(Step::Prune),
    ]
}

struct Model {
    world: World,
    /// By id, for every checkpoint there has been.
    record: HashMap<String, State>,
    /// Newest first.
    listed: Vec<String>,
}

impl Model {
    fn new() -> Self {
        let world = World::empty();
        world.sh(&format!("printf '[belay]\\nkeep={KEEP}\\n[core]\\nexcludesFile=~/ignore' >~/.gitconfig; echo {IGNORED} >~/ignore"));
        let mut model = Self {
            world,
            record: HashMap::new(),
            listed: Vec::new(),
        };
        model.apply(&Step::Checkpoint);
        model
    }

    fn covered(&self) -> State {
        let mut state = self.world.project();
        state.remove(Path::new(IGNORED));
        state
    }

    fn at(&self, path: impl AsRef<Path>) -> PathBuf {
        self.world.path("repo").join(path)
    }

    /// Makes every name above `path` a folder and removes what is at it.
    fn clear(&self, path: &Path) -> PathBuf {
        let mut at = self.at("");
        for name in path {
            if !at.symlink_metadata().is_ok_and(|above| above.is_dir()) {
                let _ = fs::remove_file(&at);
                fs::create_dir(&at).unwrap();
            }
            at.push(name);
        }
        let _ = fs::remove_file(&at).or_else(|_| fs::remove_dir_all(&at));
        at
    }

    fn existing(&self, which: &Index) -> Option<(PathBuf, Held)> {
        let all = Vec::from_iter(
            self.covered()
                .into_iter()
                .filter(|(path, _)| !path.starts_with("flood")),
        );
        (!all.is_empty()).then(|| which.get(&all).clone())
    }

    fn apply(&mut self, step: &Step) {
        match step {
            Step::Write(path, byte, size) => {
                // In place where that is possible, which is what a stat cache finds hardest.
                let writable = matches!(self.covered().get(path), Some(Held::File(mode, _)) if mode & 0o200 != 0);
                let file = if writable {
                    self.at(path)
                } else {
                    self.clear(path)
                };
                fs::write(file, vec![*byte; *size]).unwrap();
            }
            Step::Link(path, target) => symlink(target, self.clear(path)).unwrap(),
            Step::MakeFolder(path) => fs::create_dir(self.clear(path)).unwrap(),
            Step::Remove(path) => drop(self.clear(path)),
            Step::Rename(from, to) => {
                if let Some((from, _)) = self.existing(from) {
                    fs::rename(self.at(from), self.world.path("moving")).unwrap();
                    fs::rename(self.world.path("moving"), self.clear(to)).unwrap();
                }
            }
            Step::Chmod(which, mode) => {
                let (path, mode) = match self.existing(which) {
                    Some((path, Held::File(..))) => (path, *mode),
                    Some((path, Held::Folder(_))) => (path, mode | 0o700),
                    _ => return,
                };
                fs::set_permissions(self.at(path), Permissions::from_mode(mode)).unwrap();
            }
            Step::Flood(round) => (0..70).for_each(|n| {
                fs::write(self.clear(format!("flood/{n}").as_ref()), [*round, n]).unwrap();
            }),
            Step::WriteIgnored(byte) => fs::write(self.at(IGNORED), [*byte]).unwrap(),
            Step::Settle => std::thread::sleep(std::time::Duration::from_millis(60)),
            Step::Checkpoint => {
                let (present, before) = (self.covered(), self.listed.first().cloned());
                let changed = before
                    .as_ref()
                    .is_none_or(|newest| self.record[newest] != present);
                self.belay("checkpoint", present);
                assert_eq!(self.listed.first() != before.as_ref(), changed);
            }
            Step::RollBack(which) => self.roll_back(&which.get(&self.listed).clone(), ""),
            Step::RollBackPath(which, name) => {
                self.roll_back(&which.get(&self.listed).clone(), name)
            }
            Step::Prune => {
                self.belay("prune", self.covered());
                let messages = self.world.checkpoint_messages();
                let by_hand = messages.iter().filter(|text| *text == "checkpoint").count();
                // Each kind is counted apart, and the one from before a rollback is spared.
                assert!(by_hand <= KEEP + 1 && messages.len() <= 2 * KEEP + 1);
            }
        }
    }

    /// Any checkpoint that the command takes must hold `present`.
    fn belay(&mut self, arguments: &str, present: State) {
        let promised = self
            .listed
            .iter()
            .take(KEEP - 1)
            .cloned()
            .collect::<Vec<_>>();
        self.world.sh(&format!("belay {arguments}"));
        self.listed = self.world.checkpoint_field("id");
        assert!(promised.iter().all(|id| self.listed.contains(id)));
        self.record.entry(self.listed[0].clone()).or_insert(present);
    }

    /// An empty `path` is the whole tree.
    fn roll_back(&mut self, id: &str, path: &str) {
        let (present, before) = (self.covered(), self.world.project());
        let mut expected = before.clone();
        expected.retain(|held, _| held == Path::new(IGNORED) || !held.starts_with(path));
        let restored = self.record[id]
            .iter()
            .filter(|(held, _)| held.starts_with(path));
        expected.extend(restored.map(|(held, what)| (held.clone(), what.clone())));
        if !path.is_empty() && expected == before {
            return;
        }
        self.belay(&format!("rollback {id} './{path}' --yes"), present.clone());
        assert!(self.world.project() == expected, "rolled back to {id}");
        assert!(expected == before || self.record[&self.listed[0]] == present);
    }
}

proptest! {
    // PROPTEST_CASES asks for more.
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(8, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        max_shrink_time: 60_000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_checkpoint_restores_what_it_saw(steps in vec(step(), 20..50)) {
        let mut model = Model::new();
        steps.iter().for_each(|step| model.apply(step));
        model.world.fsck_store();
        model.world.sh("git config --global belay.keep 99");
        for id in model.listed.clone() {
            model.roll_back(&id, "");
        }
    }
}
