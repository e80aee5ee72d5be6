//! The open tasks, as `belay status` shows them.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::Name;
use super::record::{Task, Tasks};
use crate::error::Result;
use crate::home::Home;
use crate::lock;
use crate::tree::Tree;

#[derive(Serialize)]
pub struct Summary {
    name: Name,
    folder: PathBuf,
    branch: Option<String>,
    in_place: bool,
    interrupted: bool,
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let how = if self.in_place {
            "in place"
        } else {
            "worktree"
        };
        let state = if self.interrupted {
            ", interrupted"
        } else {
            ""
        };
        let (name, folder) = (&self.name, self.folder.display());
        write!(out, "{name} ({how}{state}) in {folder}")
    }
}

pub fn open_tasks(home: &Home, tree: &Tree) -> Result<Vec<Summary>> {
    let summarise = |task: Task| {
        let holder = match Tree::discover(&task.folder) {
            Ok(tree) => lock::holder(home, &tree)?,
            Err(_) => None,
        };
        Ok(Summary {
            in_place: task.in_place(),
            interrupted: task.was_interrupted(holder.as_deref() == Some(task.name.as_str())),
            name: task.name,
            folder: task.folder,
            branch: task.branch,
        })
    };
    let tasks = Tasks::of(home, tree).all()?;
    tasks.into_iter().map(summarise).collect()
}
