//! Answering a hook event: a checkpoint before a tool, and with `belay.autoWip` a commit after a
//! completed turn.

use std::collections::BTreeSet;
use std::io;
use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::Agent;
use super::event::{Event, Moment};
use crate::error::{Context, Result};
use crate::json_file;
use crate::lock::Lock;
use crate::task::{self, ChangeOwnership, Snapshot};
use crate::terminal::{note, say};
use crate::workspace::Workspace;

/// Reads one event from standard input.
pub fn answer(agent: Agent) -> Result<ExitCode> {
    let event = match read_event() {
        Ok(event) => event,
        // It may have announced a write.
        Err(error) => return Ok(block(agent, error.message())),
    };
    match event.moment(agent) {
        Some(Moment::BeforeTool) => {
            if let Err(error) = before_tool(agent, &event) {
                return Ok(block(agent, error.message()));
            }
        }
        Some(moment) => {
            let workspace = Workspace::at(&event.folder());
            // Nothing is left to block, and to Claude Code a failing `Stop` can mean "go on".
            if let Err(error) =
                workspace.and_then(|workspace| track(agent, &workspace, &event, moment))
            {
                note!("{error}");
                if agent == Agent::Claude {
                    let message = format!("belay made no WIP commit; {error}");
                    say!("{}", json!({ "systemMessage": message }));
                }
            }
        }
        None => {}
    }
    Ok(ExitCode::SUCCESS)
}

fn read_event() -> Result<Event> {
    let text = io::read_to_string(io::stdin()).context("cannot read the hook event")?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).context("this is no hook event")
}

/// Both agents run the tool anyway if the hook merely fails; each has its own way to say no.
fn block(agent: Agent, cause: &str) -> ExitCode {
    let reason = format!("belay could not take a checkpoint, so it blocked this tool: {cause}");
    note!("{reason}");
    match agent {
        Agent::Claude => ExitCode::from(2),
        Agent::Hermes => {
            say!("{}", json!({"decision": "block", "reason": reason}));
            ExitCode::SUCCESS
        }
    }
}

fn before_tool(agent: Agent, event: &Event) -> Result<()> {
    let tool = event.tool_name.as_deref().unwrap_or("a tool");
    let message = format!("{}: before {tool}", agent.name());
    let workspace = Workspace::at(&event.folder())?;
    workspace.checkpoints().take(&message)?;
    // A tool may be aimed at another repository, whose work is worth as much.
    if let Some(other) = event
        .target()
        .and_then(|folder| Workspace::at(&folder).ok())
        && other.tree.git.is_some()
        && other.tree.id != workspace.tree.id
        && let Err(error) = other.checkpoints().take(&message)
    {
        note!("{error}");
    }
    // Only a missing checkpoint is a reason to block.
    if let Err(error) = track(agent, &workspace, event, Moment::BeforeTool) {
        note!("{error}");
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

fn track(agent: Agent, workspace: &Workspace, event: &Event, moment: Moment) -> Result<()> {
    if !workspace.settings.auto_wip || workspace.tree.git.is_none() {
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
    if moment == Moment::TurnEnds && event.completed(agent) {
        let text = format!("a turn of {}", agent.name());
        task::auto_wip(workspace, &text, &session.ledger)?;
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
                // A call that was denied or cut off never reports its end, and vouches for nothing.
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
