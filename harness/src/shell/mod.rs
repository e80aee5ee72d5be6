//! Reads bash's syntax: to lint a canary's scripts, and to find the commands in a document.
//!
//! No library fits. tree-sitter-bash joins the line after `a | b | c` to it if that line has a
//! redirection, and loses its way in here-documents. brush-parser brings 44 more crates, and
//! recurses with no limit, so deep nesting would overflow the stack.

mod grammar;
mod lint;
mod programs;
#[cfg(test)]
mod tests;
mod tokens;

pub use lint::{ShellLint, lints};
use tokens::Parser;

/// Pipelines in the order in which they are written.
pub type Script<'a> = Vec<Pipeline<'a>>;

/// Commands that `|` joins, or one alone.
#[derive(Debug)]
pub struct Pipeline<'a> {
    /// The byte at which it starts.
    pub at: usize,
    /// Whether it starts with `!`.
    pub negated: bool,
    pub commands: Vec<Command<'a>>,
    /// The `&&`, `||`, `&` or `;` that follows it, or nothing.
    pub joint: &'static str,
}

/// A simple command has only words. A compound one has bodies, and words as `for` and `case` do.
#[derive(Debug, Default)]
pub struct Command<'a> {
    pub words: Vec<Word<'a>>,
    /// Each redirection's operator, the word after it, and any number before it.
    pub redirections: Vec<(&'static str, Word<'a>, Option<u32>)>,
    pub bodies: Vec<(Role, Script<'a>)>,
}

/// What a script is to the compound command that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// After `if`, `elif`, `while` or `until`.
    Condition,
    /// Between braces, or a branch of `if` or `case`.
    Branch,
    Loop,
    Subshell,
    Function,
}

#[derive(Debug)]
pub struct Word<'a> {
    /// As it is written, quotes included.
    pub text: &'a str,
    /// The scripts in its `$( )`, `<( )` and backticks.
    pub substitutions: Vec<Script<'a>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    /// The text ends where bash would ask for another line.
    Unfinished,
    /// The text ends in a here-document, which this line would close.
    OpenHereDocument(String),
    /// It is not bash from this byte on, or is nested more than 64 deep.
    Invalid(usize),
}

pub fn parse(text: &str) -> Result<Script<'_>, SyntaxError> {
    Parser::new(text).whole()
}

/// How many lines bash would read at a prompt before it ran or refused the first command.
pub fn lines_of_first_command(text: &str) -> Result<usize, SyntaxError> {
    let mut parser = Parser::new(text);
    match parser.line(&mut Script::new()) {
        Ok(()) | Err(SyntaxError::Invalid(_)) => Ok(text[..parser.at].lines().count().max(1)),
        Err(unfinished) => Err(unfinished),
    }
}

impl<'a> Command<'a> {
    /// The first word that assigns no variable, or nothing.
    pub fn name(&self) -> &'a str {
        self.invocation().first().map_or("", |word| word.text)
    }

    /// The words from the command's name on.
    pub fn invocation(&self) -> &[Word<'a>] {
        let assigns = |word: &&Word| {
            let name = word
                .text
                .split_once('=')
                .map(|(name, _)| name.trim_end_matches('+'));
            name.is_some_and(|name| name.chars().all(|it| it.is_alphanumeric() || it == '_'))
        };
        &self.words[self.words.iter().take_while(assigns).count()..]
    }

    /// Its words, and those of its redirections.
    pub fn all_words(&self) -> impl Iterator<Item = &Word<'a>> {
        let redirected = self.redirections.iter().map(|(_, word, _)| word);
        self.words.iter().chain(redirected)
    }

    /// Whether it is, or has in its bodies, a command with one of these names.
    pub fn runs(&self, names: &[&str]) -> bool {
        let inside = self.bodies.iter().flat_map(|(_, script)| script);
        names.contains(&self.name()) || inside.flat_map(|it| &it.commands).any(|it| it.runs(names))
    }
}
