//! Reading an agent's arguments as the agent will, so that none can undo a profile unseen.
//!
//! Agents gain flags every week, and some parsers accept abbreviations. So a flag passes only if
//! it is known to be harmless, or the profile allows it.

use std::ffi::OsString;

use super::Names;
use super::profile::Profile;
use crate::error::Result;

/// An agent's flags and subcommands.
pub struct Grammar {
    /// Harmless flags with no value.
    pub switches: Names,
    /// Harmless flags with a value.
    pub valued: Names,
    /// Harmless flags whose value may be left out.
    pub optionally_valued: Names,
    /// Flags that switch off hooks, outlive the lock, or widen what the agent may do.
    pub overrides: Names,
    /// Environment variables that do the same.
    pub overriding_variables: Names,
    /// Subcommands that start a session, as the agent does with none.
    pub sessions: Names,
    /// Subcommands that ignore a session's flags.
    pub other_commands: Names,
}

/// What an agent was asked to do.
#[derive(Default)]
pub struct CommandLine {
    /// The subcommand, and its index among the words.
    pub session: Option<(usize, String)>,
    /// Each flag, with its value or an empty string.
    pub flags: Vec<(String, String)>,
    /// Words that are no flag, value or subcommand.
    pub operands: Vec<String>,
}

impl CommandLine {
    /// `words` starts with the program. Refuses whatever could undo the profile.
    pub fn read(words: &[OsString], grammar: &Grammar, profile: &Profile) -> Result<Self> {
        for variable in grammar.overriding_variables.iter() {
            let value = std::env::var(variable).unwrap_or_default().to_lowercase();
            if !["", "0", "false", "no", "off"].contains(&value.trim()) {
                profile.refuse_override(variable)?;
            }
        }
        let words = words.iter().map(|word| word.to_string_lossy()).enumerate();
        let mut words = words
            .skip(1)
            .take_while(|(_, word)| word != "--")
            .peekable();
        let is_command =
            |word: &str| grammar.sessions.has(word) || grammar.other_commands.has(word);
        let mut line = Self::default();
        while let Some((index, word)) = words.next() {
            if word.starts_with('-') && word != "-" {
                let Some(flag) = line.take_flags(&word, grammar, profile)? else {
                    continue;
                };
                let is_value = |next: &str| match grammar.valued.has(&flag) {
                    // Parsers disagree on whether a flag can be a value, so an override never is.
                    true => !grammar
                        .overrides
                        .has(next.split('=').next().unwrap_or(next)),
                    false => !next.starts_with('-') && !is_command(next),
                };
                let value = words.next_if(|(_, next)| is_value(next));
                let value = value.map(|(_, value)| value.into_owned());
                line.flags.push((flag, value.unwrap_or_default()));
            } else if line.session.is_none() && grammar.sessions.has(&word) {
                line.session = Some((index, word.into()));
            } else {
                if line.session.is_none() && grammar.other_commands.has(&word) {
                    profile.refuse_override(&word)?;
                }
                line.operands.push(word.into());
            }
        }
        Ok(line)
    }

    /// Takes `--flag`, `--flag=value`, or a cluster such as `-vmVALUE`. Gives back the last flag if
    /// its value may be the next word.
    fn take_flags(
        &mut self,
        word: &str,
        grammar: &Grammar,
        profile: &Profile,
    ) -> Result<Option<String>> {
        let is_long = word.starts_with("--");
        let end = match is_long {
            true => word.find('='),
            false => word.char_indices().nth(2).map(|(index, _)| index),
        };
        let (flag, rest) = word.split_at(end.unwrap_or(word.len()));
        let is_switch = grammar.switches.has(flag);
        if grammar.overrides.has(flag) {
            profile.refuse_override(flag)?;
        } else if !is_switch && !grammar.valued.has(flag) && !grammar.optionally_valued.has(flag) {
            profile.refuse_unknown(flag)?;
        }
        if rest.is_empty() && !is_switch {
            return Ok(Some(flag.into()));
        }
        if is_switch && !is_long && !rest.is_empty() {
            self.flags.push((flag.into(), String::new()));
            return self.take_flags(&format!("-{rest}"), grammar, profile);
        }
        let value = rest.strip_prefix('=').unwrap_or(rest);
        self.flags.push((flag.into(), value.into()));
        Ok(None)
    }

    /// The values given to any of these flags.
    pub fn values(&self, flags: Names) -> impl Iterator<Item = &str> {
        let given = self.flags.iter().filter(move |(flag, _)| flags.has(flag));
        given.map(|(_, value)| value.as_str())
    }

    /// The index just after the subcommand or, with none, after the program.
    pub fn after_session(&self) -> usize {
        self.session.as_ref().map_or(1, |(index, _)| index + 1)
    }
}

pub fn insert(
    words: &mut Vec<OsString>,
    at: usize,
    flags: impl IntoIterator<Item: Into<OsString>>,
) {
    words.splice(at..at, flags.into_iter().map(Into::into));
}
