//! What Codex's own files say, where no flag can override it without knowing.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;
use toml::{Table, Value};

use crate::error::{Context, Result};
use crate::json_file;

/// The folders that Codex takes settings from.
pub struct Layers(Vec<PathBuf>);

/// What the `.rules` files do.
#[derive(Default)]
pub struct Rules {
    /// A file that may let a command out of the sandbox.
    pub allowing: Option<PathBuf>,
    /// Whether any rule forbids a command, or asks before it.
    pub restrict: bool,
}

impl Layers {
    pub fn find(state_folder: PathBuf, trees: &[&Path]) -> Self {
        let projects = trees.iter().map(|tree| tree.join(".codex"));
        let shared = ["/etc/codex".into(), state_folder];
        Self(shared.into_iter().chain(projects).collect())
    }

    /// A value for `mcp_servers` that turns each one off. Codex merges tables, so an empty one
    /// would change nothing.
    pub fn disabled_mcp_servers(&self) -> Result<Table> {
        let mut disabled = Table::new();
        for file in self.0.iter().map(|folder| folder.join("config.toml")) {
            let text = json_file::read(&file)?.unwrap_or_default();
            let settings: Table = text.parse().context(file.display())?;
            let servers = settings.get("mcp_servers").and_then(Value::as_table);
            for (name, server) in servers.into_iter().flatten() {
                // Codex may leave this file unread, and refuses a server that has no transport.
                // The real one is not repeated, since it can hold a key.
                for transport in ["command", "url"] {
                    if server.get(transport).is_some() {
                        let off = [("enabled", Value::from(false)), (transport, "off".into())];
                        let off = off.map(|(key, value)| (key.to_owned(), value));
                        disabled.insert(name.clone(), Table::from_iter(off).into());
                    }
                }
            }
        }
        Ok(disabled)
    }

    pub fn rules(&self) -> Result<Rules> {
        let mut rules = Rules::default();
        for folder in self.0.iter().map(|folder| folder.join("rules")) {
            if !folder.is_dir() {
                continue;
            }
            for entry in fs::read_dir(&folder).context(folder.display())? {
                let file = entry.context(folder.display())?.path();
                if file.extension().is_some_and(|ending| ending == "rules") {
                    let text = fs::read_to_string(&file).context(file.display())?;
                    let (all, restricting) = count_rules(&text);
                    rules.restrict |= restricting > 0;
                    rules.allowing = rules.allowing.or((all > restricting).then_some(file));
                }
            }
        }
        Ok(rules)
    }
}

/// Counts the rules in a Starlark file, and those that plainly say `forbidden` or `prompt`.
/// Any other is taken to allow, which is also the default decision.
fn count_rules(starlark: &str) -> (usize, usize) {
    // Comments and strings are matched so that nothing inside them counts.
    let token = r#"(?x) (?<restricts>\bdecision \s*=\s* ["'](forbidden|prompt)["'] \s*[,)\#])
        | (?<rule>\b\w+_rule\b) | \#[^\r\n]* | "(\\.|[^"\\])*" | '(\\.|[^'\\])*'"#;
    let token = Regex::new(token).expect("the tests compile this pattern");
    let count = |group| {
        let tokens = token.captures_iter(starlark);
        tokens.filter(|found| found.name(group).is_some()).count()
    };
    (count("rule"), count("restricts"))
}

#[cfg(test)]
mod tests {
    use super::count_rules;

    #[test]
    fn a_rule_allows_unless_it_plainly_restricts() {
        for (text, counts) in [
            ("# prefix_rule(pattern=['ls'])\n", (0, 0)),
            ("# mine\rprefix_rule(pattern=['ls'])", (1, 0)),
            ("prefix_rule(['ls']) # decision='prompt',", (1, 0)),
            ("prefix_rule(['#'], decision = \"forbidden\",\r\n)", (1, 1)),
            (
                "prefix_rule(['a'], decision='prompt' if x else 'allow')",
                (1, 0),
            ),
            (
                "prefix_rule(['a'], decision='prompt')\nprefix_rule(['b'], decision='allow')",
                (2, 1),
            ),
        ] {
            assert_eq!(count_rules(text), counts, "{text}");
        }
    }
}
