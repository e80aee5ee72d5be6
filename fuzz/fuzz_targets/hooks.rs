//! Any payload that an agent sends to `belay hook` is refused or read without a panic.
#![no_main]

// belay has no library to link, and this file needs only `Agent` and `Tree` from it.
#[path = "../../flows/src/agent/event.rs"]
mod event;

/// Finds no repository: the search is not what is being fuzzed.
mod tree {
    pub struct Tree {
        pub git: Option<()>,
    }

    impl Tree {
        pub fn discover(_: &std::path::Path) -> std::io::Result<Self> {
            Ok(Self { git: None })
        }
    }
}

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
