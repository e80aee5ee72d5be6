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
use crate::lock::Lock;
use crate::stored;
use crate::task::{self, Ledger, Site, Snapshot};
use crate::terminal::{note, say};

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
            let site = Site::at(&event.folder());
            // Nothing is left to block, and to Claude Code a failing `Stop` can mean "go on".
            if let Err(error) = site.and_then(|site| track(agent, &site, &event, moment)) {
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
    let site = Site::at(&event.folder())?;
    site.checkpoints().take(&message)?;
    // A tool may be aimed at another repository, whose work is worth as much.
    if let Some(other) = event.target().and_then(|folder| Site::at(&folder).ok())
        && other.tree.git.is_some()
        && other.tree.id != site.tree.id
        && let Err(error) = other.checkpoints().take(&message)
    {
        note!("{error}");
    }
    // Only a missing checkpoint is a reason to block.
    if let Err(error) = track(agent, &site, event, Moment::BeforeTool) {
        note!("{error}");
    }
    Ok(())
}

/// One conversation's changes to one working tree.
#[derive(Serialize, Deserialize)]
struct Session {
    ledger: Ledger,
    /// Tool calls that have begun and not ended. Agents run several at once.
    calls: BTreeSet<String>,
    /// The tree when the last call began or ended.
    latest: Snapshot,
}

fn track(agent: Agent, site: &Site, event: &Event, moment: Moment) -> Result<()> {
    if !site.settings.auto_wip || site.tree.git.is_none() {
        return Ok(());
    }
    let id = Sha256::digest(event.session_id.as_deref().unwrap_or_default());
    let name = format!("{}-{}.json", site.tree.id, hex::encode(&id[..8]));
    let file = site.home.folder("sessions")?.join(name);
    let _turn = Lock::wait(&site.home, &format!("{}.sessions", site.tree.id))?;
    let now = Snapshot::take(site)?;
    let mut session = match stored::load(&file)? {
        Some(session) => session,
        None if moment == Moment::BeforeTool => Session {
            ledger: Ledger::new(site, now.clone())?,
            calls: BTreeSet::new(),
            latest: Snapshot::default(),
        },
        None => return Ok(()),
    };
    session.note(moment, event.call(), now);
    stored::save(&file, &session)?;
    if moment == Moment::TurnEnds && event.completed(agent) {
        let text = format!("a turn of {}", agent.name());
        task::auto_wip(site, &text, &session.ledger)?;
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
