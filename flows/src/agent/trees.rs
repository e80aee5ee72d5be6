//! Which working trees a tool call can change.

use std::path::{Component, Path, PathBuf};

use super::Adapter;
use super::event::Event;
use crate::error::{Error, Result};
use crate::home;
use crate::tree::Tree;

/// As on Linux, where a path through more links than this is an error.
const MOST_LINKS: usize = 40;

/// The trees that need a checkpoint before the event's tool may run.
pub fn at_risk(agent: &dyn Adapter, event: &Event) -> Result<Vec<Tree>> {
    let folders = agent.working_folders(event);
    let paths = event.paths().into_iter();
    let targets: Vec<_> = paths
        .map(|path| resolve(&folders[0].join(home::expand(path))))
        .collect();
    let mut trees: Vec<_> = targets.iter().flat_map(|path| repository(path)).collect();
    // A repository of dotfiles holds the agent's own notes and plans, which are nobody's project.
    let state = agent.state_folder().map(|folder| resolve(&folder)).ok();
    let holds_state = |tree: &Tree| state.iter().any(|state| state.starts_with(&tree.root));
    trees.retain(|tree| !holds_state(tree));

    let tool = event.tool_name.as_deref().unwrap_or_default();
    let all_named = !trees.is_empty() && trees.len() == targets.len();
    if !(all_named && agent.tools().editors.has(tool)) {
        for folder in &folders {
            let tree = tree_of(folder)?;
            if tree.git.is_none() && holds_state(&tree) {
                return Err(holds_keys(agent, &tree));
            }
            trees.push(tree);
        }
    }
    trees.sort_by(|one, other| one.id.cmp(&other.id));
    trees.dedup_by(|one, other| one.id == other.id);
    Ok(trees)
}

/// The repository around a path that need not exist: a tool may create it, or have removed it.
pub fn repository(path: &Path) -> Option<Tree> {
    let existing = path.ancestors().find(|above| above.is_dir())?;
    Tree::discover(existing)
        .ok()
        .filter(|tree| tree.git.is_some())
}

fn tree_of(folder: &Path) -> Result<Tree> {
    repository(folder).map_or_else(|| Tree::discover(folder), Ok)
}

fn holds_keys(agent: &dyn Adapter, tree: &Tree) -> Error {
    let (name, folder) = (agent.name(), tree.root.display());
    Error::failed(format!(
        "{folder} is no project, and a checkpoint of it would copy the settings and keys of {name}\n\
         Have {name} work in a project's folder, or name a project's file by its full path."
    ))
}

/// Where a write to `path` lands. Unlike `canonicalize`, this takes a path whose end is missing.
fn resolve(path: &Path) -> PathBuf {
    fn walk(mut reached: PathBuf, path: &Path, links: &mut usize) -> PathBuf {
        for part in path.components() {
            if part == Component::ParentDir {
                reached.pop();
                continue;
            }
            let next = reached.join(part);
            reached = match next.read_link() {
                Ok(target) if *links < MOST_LINKS => {
                    *links += 1;
                    walk(reached, &target, links)
                }
                _ => next,
            };
        }
        reached
    }
    walk(std::env::current_dir().unwrap_or_default(), path, &mut 0)
}
