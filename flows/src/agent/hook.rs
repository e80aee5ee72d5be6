//! Answering a hook event: a checkpoint before a tool, and with `belay.autoWip` a commit after a
//! completed turn.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::event::Event;
use super::{Adapter, Agent, Moment, trees};
use crate::error::{Context, Result};
use crate::json_file;
use crate::lock::Lock;
use crate::task::{self, ChangeOwnership, Snapshot};
use crate::terminal::{note, say};
use crate::workspace::Workspace;

/// Reads one event from standard input.
pub fn answer(agent: Agent) -> Result<ExitCode> {
    let agent = agent.adapter();
    let event = match read_event() {
        Ok(event) => event,
        // It may have announced a write.
        Err(error) => return Ok(block(agent, error.message())),
    };
    let Some(moment) = moment_of(agent, &event) else {
        return Ok(ExitCode::SUCCESS);
    };
    if moment == Moment::BeforeTool
        && let Err(error) = take_checkpoints(agent, &event)
    {
        return Ok(block(agent, error.message()));
    }
    // Only a missing checkpoint is a reason to block, and a `Stop` hook that fails can mean "go on".
    if let Err(error) = track(agent, &event, moment) {
        note!("{error}");
        let notice = agent.notice(&format!("belay made no WIP commit; {error}"));
        if let Some(notice) = notice.filter(|_| moment != Moment::BeforeTool) {
            say!("{notice}");
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn read_event() -> Result<Event> {
    let mut bytes = Vec::new();
    let read = io::stdin().read_to_end(&mut bytes);
    read.context("cannot read the hook event")?;
    Event::parse(&bytes).context("this is no hook event")
}

/// `None` for an event that belay does not listen to, and for a tool that writes nothing.
fn moment_of(agent: &dyn Adapter, event: &Event) -> Option<Moment> {
    let mut events = agent.events().iter();
    let (_, moment) = events.find(|(name, _)| *name == event.hook_event_name)?;
    let is_reader = |tool: &str| agent.tools().readers.has(tool);
    (!event.tool_name.as_deref().is_some_and(is_reader)).then_some(*moment)
}

/// An agent runs the tool anyway if the hook merely fails, so it has to be told no in its own way.
fn block(agent: &dyn Adapter, cause: &str) -> ExitCode {
    let reason = format!("belay could not take a checkpoint, so it blocked this tool: {cause}");
    note!("{reason}");
    agent.block(&reason)
}

fn take_checkpoints(agent: &dyn Adapter, event: &Event) -> Result<()> {
    let tool = event.tool_name.as_deref().unwrap_or("a tool");
    let message = format!("{}: before {tool}", agent.name());
    for tree in trees::at_risk(agent, event)? {
        Workspace::recovered_at(&tree.root)?
            .checkpoints()
            .take(&message)?;
    }
    Ok(())
}

/// One conversation's changes to one working tree.
#[derive(Serialize, Deserialize)]
struct Session {
    ledger: ChangeOwnership,
    /// Tool calls that have begun and not ended. Agents run several at once.
    calls: BTreeSet<String>,
    /// The tree when the last call began or ended.
    latest: Snapshot,
}

/// Notes which changes are the agent's, and commits them at the end of a completed turn.
fn track(agent: &dyn Adapter, event: &Event, moment: Moment) -> Result<()> {
    let Some(tree) = trees::repository(&agent.working_folders(event)[0]) else {
        return Ok(());
    };
    let workspace = &Workspace::at(&tree.root)?;
    if !workspace.settings.auto_wip {
        return Ok(());
    }
    let id = Sha256::digest(event.session_id.as_deref().unwrap_or_default());
    let name = format!("{}-{}.json", workspace.tree.id, hex::encode(&id[..8]));
    let file = workspace.home.folder("sessions")?.join(name);
    let _turn = Lock::wait(&workspace.home, &format!("{}.sessions", workspace.tree.id))?;
    let now = Snapshot::take(workspace)?;
    let mut session = match json_file::load(&file)? {
        Some(session) => session,
        None if moment == Moment::BeforeTool => Session {
            ledger: ChangeOwnership::new(workspace, now.clone())?,
            calls: BTreeSet::new(),
            latest: Snapshot::default(),
        },
        None => return Ok(()),
    };
    session.note(moment, event.call(), now);
    json_file::save(&file, &session)?;
    if moment == Moment::TurnEnds && agent.completed(event) {
        let text = format!("a turn of {}", agent.name());
        let committed = task::auto_wip(workspace, &text, &mut session.ledger);
        json_file::save(&file, &session)?;
        committed?;
    }
    Ok(())
}

impl Session {
    fn note(&mut self, moment: Moment, call: String, now: Snapshot) {
        match moment {
            Moment::BeforeTool => {
                self.ledger.begin(now.clone());
                self.calls.insert(call);
            }
            Moment::AfterTool => {
                if self.calls.remove(&call) && self.calls.is_empty() {
                    self.ledger.end(now.clone());
                }
            }
            Moment::TurnBegins | Moment::TurnEnds => {
                // A call that was denied or cut off never reports its end. What changed since the
                // last event may be the user's, so it is not counted as the agent's.
                if !std::mem::take(&mut self.calls).is_empty() {
                    self.ledger.end(self.latest.clone());
                }
                self.ledger.begin(now.clone());
                self.ledger.end(now.clone());
            }
        }
        self.latest = now;
    }
}
