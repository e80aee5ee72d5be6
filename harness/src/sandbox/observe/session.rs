//! Which observers a sandbox's next process gets, and the listeners of those that have started.

use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;
use std::sync::Arc;

use super::native::Listener;
use super::{Activities, Activity, Assignment, Observer};
use crate::sandbox::keeper::{Keeper, SocketKind};

#[derive(Default)]
pub struct Observation {
    root: PathBuf,
    /// Whether the sandbox has the network boundary.
    is_offline: bool,
    /// The outermost first.
    observers: Vec<Arc<dyn Observer>>,
    /// Each with the observers that it reports to.
    listeners: Vec<(Listener, Vec<Arc<dyn Observer>>)>,
}

impl Observation {
    pub fn new(root: PathBuf, is_offline: bool) -> Self {
        Self {
            root,
            is_offline,
            ..Self::default()
        }
    }

    pub fn push(&mut self, observer: Arc<dyn Observer>) {
        self.observers.push(observer);
    }

    /// Says whether the observer still has processes.
    pub fn pop(&mut self) -> bool {
        self.listeners.retain(|(it, _)| it.has_processes());
        let mut informed = self.listeners.iter().flat_map(|(_, observers)| observers);
        let ended = self.observers.pop();
        ended.is_some_and(|ended| informed.any(|it| Arc::ptr_eq(it, &ended)))
    }

    pub fn has_paused_calls(&self) -> bool {
        self.listeners.iter().any(|(it, _)| it.has_paused_calls())
    }

    pub fn stop(&mut self) {
        self.listeners.clear();
    }

    /// What the next process's filter has to pause.
    pub fn activities(&self) -> Activities {
        let each = self.observers.iter().map(|it| it.activities().0);
        Activities(each.fold(0, |all, one| all | one))
    }

    /// Starts to answer the filter of a process that has just started.
    pub fn listen(&mut self, filter: OwnedFd, keeper: &mut Keeper) -> io::Result<()> {
        let reads_look_ups = self.is_offline && self.activities().has(Activity::Network);
        let name_server = reads_look_ups.then(|| keeper.bound_socket(SocketKind::Datagram));
        let assignment = Assignment {
            observers: self.observers.clone(),
            root: self.root.clone(),
            name_server: name_server.transpose()?.map(Into::into),
        };
        self.listeners.retain(|(it, _)| it.has_processes());
        let listener = Listener::start(filter, assignment)?;
        self.listeners.push((listener, self.observers.clone()));
        Ok(())
    }
}
