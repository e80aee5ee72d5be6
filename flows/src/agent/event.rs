//! The JSON object that an agent sends to a hook.

use std::path::PathBuf;

use regex::{Captures, Regex};
use serde::Deserialize;
use serde_json::Value;

/// The keys of a tool's input that name a file or a folder.
const PATH_KEYS: [&str; 4] = ["file_path", "notebook_path", "path", "workdir"];
/// The keys that can hold a patch of several files.
const PATCH_KEYS: [&str; 2] = ["patch", "command"];

/// Agents add fields with each release, so unknown ones are passed over.
#[derive(Deserialize)]
pub struct Event {
    pub hook_event_name: String,
    pub session_id: Option<String>,
    cwd: Option<PathBuf>,
    pub tool_name: Option<String>,
    tool_use_id: Option<String>,
    #[serde(default)]
    tool_input: Value,
    /// Hermes's own fields.
    #[serde(default)]
    pub extra: Value,
}

impl Event {
    pub fn parse(bytes: &[u8]) -> serde_json::Result<Self> {
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches('\u{feff}');
        serde_json::from_str(text).or_else(|_| serde_json::from_str(&without_lone_surrogates(text)))
    }

    /// The id that the events before and after one tool call share.
    pub fn call(&self) -> String {
        let id = self.tool_use_id.as_deref();
        let id = id.or(self.extra["tool_call_id"].as_str());
        id.unwrap_or_default().into()
    }

    /// The working folder that the agent reports, or else the hook's own.
    pub fn cwd(&self) -> PathBuf {
        let given = self.cwd.clone().filter(|cwd| cwd.is_absolute());
        given.unwrap_or_else(|| ".".into())
    }

    /// Every path that the tool's input names, as the model wrote it.
    pub fn paths(&self) -> Vec<&str> {
        let text_of = |key| self.tool_input[key].as_str();
        let patches = PATCH_KEYS.into_iter().filter_map(text_of);
        let patched = patches.flat_map(str::lines).filter_map(patch_header);
        let named = PATH_KEYS.into_iter().filter_map(text_of);
        let paths = named.chain(patched.flat_map(|paths| paths.split(" -> ").map(str::trim)));
        paths.filter(|path| !path.is_empty()).collect()
    }
}

/// What follows the colon in a line such as `*** Update File: a` or `*** Move File: a -> b`.
fn patch_header(line: &str) -> Option<&str> {
    let (action, paths) = line.trim_start().strip_prefix("***")?.split_once(':')?;
    matches!(action.split_whitespace().last()?, "File" | "to").then_some(paths)
}

/// JavaScript escapes half of a surrogate pair when it cuts a string inside an emoji. A Rust string
/// cannot hold that half, so it becomes the replacement character.
fn without_lone_surrogates(json: &str) -> String {
    let escape = r"(?i)\\ud[89ab]..\\ud[c-f]..|(?<lone>\\ud[89a-f][0-9a-f]{2})|\\.";
    let escape = Regex::new(escape).expect("the tests compile this pattern");
    let replaced = escape.replace_all(json, |found: &Captures| match found.name("lone") {
        Some(_) => "\\ufffd".to_owned(),
        None => found[0].to_owned(),
    });
    replaced.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paths(input: &str) -> Vec<String> {
        let payload = format!(r#"{{"hook_event_name": "e", "tool_input": {input}}}"#);
        let event = Event::parse(payload.as_bytes()).unwrap();
        event.paths().into_iter().map(String::from).collect()
    }

    #[test]
    fn only_a_lone_surrogate_is_replaced() {
        assert_eq!(
            paths(r#"{"path": "\ud83d \ud83d\ude00 \uDE00 \\ud83d"}"#),
            ["\u{fffd} 😀 \u{fffd} \\ud83d"]
        );
    }

    #[test]
    fn a_patch_names_each_of_its_files() {
        let patch = "*** Begin Patch\n*** Add File: a b\n+*** Add File: no\n*** Update File: c\r\n\
                     *** Move to: d\n***Delete  File:e\n*** Move File: f -> g\n*** End of File\n";
        let input = serde_json::json!({"path": "", "patch": patch});
        assert_eq!(paths(&input.to_string()), ["a b", "c", "d", "e", "f", "g"]);
    }
}
