//! Any payload that an agent sends to `belay hook` is refused or read without a panic.
#![no_main]

// belay has no library to link, and this file uses nothing else of it.
#[path = "../../flows/src/agent/event.rs"]
mod event;

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    let Ok(event) = event::Event::parse(payload) else {
        return;
    };
    assert!(event.paths().iter().all(|path| !path.is_empty()));
    assert!(event.cwd().is_absolute() || event.cwd().as_os_str() == ".");
    let _ = (event.call(), event.session_id, event.hook_event_name);
    let _ = (event.tool_name, event.extra);
});
