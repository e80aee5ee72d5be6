//! Any payload that an agent sends to `belay hook` is refused or read without a panic.
#![no_main]

// belay has no library to link, and this file needs only `Agent` from it.
#[path = "../../flows/src/agent/event.rs"]
mod event;

#[derive(Clone, Copy, PartialEq)]
enum Agent {
    Claude,
    Hermes,
}

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    let Ok(event) = serde_json::from_slice::<event::Event>(payload) else {
        return;
    };
    let [claude, hermes] = [Agent::Claude, Agent::Hermes].map(|agent| event.moment(agent));
    assert!(claude.is_none() || hermes.is_none());
    assert!(event.target().is_none_or(|folder| folder.is_dir()));
    let _ = (
        event.completed(Agent::Hermes),
        event.call(),
        event.session_id,
    );
});
