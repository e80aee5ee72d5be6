//! Builds pipelines and compound commands from tokens.

use super::tokens::{Parsed, Parser};
use super::{Command, Pipeline, Role, Script, Word};

/// What ends the script inside a compound command.
const CLOSERS: [&str; 11] = [
    ")", "}", ";;", ";&", "then", "elif", "else", "fi", "do", "done", "esac",
];
const REDIRECTIONS: [&str; 12] = [
    "<<<", "<<-", "<<", "<&", "<>", "<", "&>>", "&>", ">>", ">&", ">|", ">",
];

impl<'a> Parser<'a> {
    pub fn whole(&mut self) -> Parsed<Script<'a>> {
        let script = self.script()?;
        self.rest().is_empty().then_some(script).ok_or(self.stuck())
    }

    /// A script, and the one of `closers` that ends it.
    pub fn until(&mut self, closers: &[&'static str]) -> Parsed<(Script<'a>, &'static str)> {
        Ok((self.nested(Self::script)?, self.expect(closers)?))
    }

    fn script(&mut self) -> Parsed<Script<'a>> {
        let mut script = Script::new();
        while !self.is_at_closer() && !self.rest().is_empty() {
            self.line(&mut script)?;
        }
        Ok(script)
    }

    fn is_at_closer(&mut self) -> bool {
        CLOSERS.iter().any(|closer| self.sees(closer))
    }

    /// Adds the pipelines up to the end of a line at which nothing is left open.
    pub fn line(&mut self, script: &mut Script<'a>) -> Parsed {
        while !self.line_end()? && !self.is_at_closer() {
            loop {
                let pipeline = self.pipeline()?;
                let goes_on = ["&&", "||"].contains(&pipeline.joint);
                script.push(pipeline);
                if !goes_on {
                    break;
                }
                self.blank_lines()?;
            }
        }
        Ok(())
    }

    fn pipeline(&mut self) -> Parsed<Pipeline<'a>> {
        self.take(&["time"]);
        let at = self.at;
        let negated = self.take(&["!"]).is_some();
        let mut commands = vec![self.command()?];
        while !self.sees("||") && self.take(&["|&", "|"]).is_some() {
            self.blank_lines()?;
            commands.push(self.command()?);
        }
        let joints: &[_] = if self.is_at_closer() {
            &[]
        } else {
            &["&&", "||", "&", ";"]
        };
        let joint = self.take(joints).unwrap_or_default();
        Ok(Pipeline {
            at,
            negated,
            commands,
            joint,
        })
    }

    fn command(&mut self) -> Parsed<Command<'a>> {
        let mut command = Command::default();
        let start = self.at;
        self.compound(&mut command)?;
        let is_compound = self.at > start;
        loop {
            // The number in `2>` is no word.
            self.sees("");
            let after_number = self
                .rest()
                .trim_start_matches(|it: char| it.is_ascii_digit());
            let substitutes = after_number.starts_with("<(") || after_number.starts_with(">(");
            let digits = self.rest().len() - after_number.len();
            let stream = self.rest()[..digits].parse().ok();
            if !substitutes && after_number.starts_with(['<', '>']) {
                self.at += digits;
            }
            if !substitutes && let Some(operator) = self.take(&REDIRECTIONS) {
                let word = self.word()?.ok_or(super::SyntaxError::Invalid(self.at))?;
                if ["<<", "<<-"].contains(&operator) {
                    let end = word.text.replace(['"', '\'', '\\'], "");
                    self.here_documents.push((operator, end));
                }
                command.redirections.push((operator, word, stream));
            } else if !command.bodies.is_empty() {
                return Ok(command);
            } else if let Some(word) = self.word()? {
                command.words.push(word);
            } else if command.words.len() == 1 && self.sees("(") {
                return self.function();
            } else if is_compound || !command.words.is_empty() || !command.redirections.is_empty() {
                return Ok(command);
            } else {
                return Err(self.stuck());
            }
        }
    }

    /// Reads a compound command, if one starts here.
    fn compound(&mut self, command: &mut Command<'a>) -> Parsed {
        let openers = [
            "((", "(", "{", "[[", "if", "while", "until", "for", "select", "case", "function",
        ];
        match self.take(&openers) {
            Some("((") => command.words.push(self.arithmetic()?),
            Some("(") => drop(self.body(command, Role::Subshell, &[")"])?),
            Some("{") => drop(self.body(command, Role::Branch, &["}"])?),
            Some("[[") => {
                command.words.push(Word::plain("[["));
                while self.take(&["]]"]).is_none() {
                    self.blank_lines()?;
                    command.words.push(match self.word()? {
                        Some(word) => word,
                        None => Word::plain(self.expect(&["&&", "||", "|", "(", ")", "<", ">"])?),
                    });
                    self.blank_lines()?;
                }
            }
            Some("if") => {
                let mut closer = "elif";
                while closer == "elif" {
                    self.body(command, Role::Condition, &["then"])?;
                    closer = self.body(command, Role::Branch, &["elif", "else", "fi"])?;
                }
                if closer == "else" {
                    self.body(command, Role::Branch, &["fi"])?;
                }
            }
            Some("while" | "until") => {
                self.body(command, Role::Condition, &["do"])?;
                self.body(command, Role::Loop, &["done"])?;
            }
            Some("for" | "select") => {
                if self.take(&["(("]).is_some() {
                    self.arithmetic()?;
                }
                while !(command.words.len() <= 1 && self.sees("do"))
                    && let Some(word) = self.word()?
                {
                    command.words.push(word);
                }
                self.take(&[";"]);
                self.blank_lines()?;
                self.expect(&["do"])?;
                self.body(command, Role::Loop, &["done"])?;
            }
            Some("case") => {
                command.words.extend(self.word()?);
                self.blank_lines()?;
                let mut closer = self.expect(&["in"])?;
                while closer != "esac"
                    && self.blank_lines().map(|()| self.take(&["esac"]))?.is_none()
                {
                    while self.take(&["(", "|"]).is_some() || self.word()?.is_some() {}
                    self.expect(&[")"])?;
                    closer = self.body(command, Role::Branch, &[";;&", ";;", ";&", "esac"])?;
                }
            }
            Some(_function) => {
                self.word()?;
                *command = self.function()?;
            }
            None => {}
        }
        Ok(())
    }

    fn body(
        &mut self,
        of: &mut Command<'a>,
        role: Role,
        closers: &[&'static str],
    ) -> Parsed<&'static str> {
        let (script, closer) = self.until(closers)?;
        of.bodies.push((role, script));
        Ok(closer)
    }

    /// What follows `((`.
    fn arithmetic(&mut self) -> Parsed<Word<'a>> {
        let mut word = Word::plain("((");
        self.enclosed(")", &mut word.substitutions)?;
        self.enclosed(")", &mut word.substitutions)?;
        Ok(word)
    }

    /// What follows a function's name.
    fn function(&mut self) -> Parsed<Command<'a>> {
        if self.take(&["("]).is_some() {
            self.expect(&[")"])?;
        }
        self.blank_lines()?;
        let at = self.at;
        let commands = vec![self.nested(Self::command)?];
        let body = vec![Pipeline {
            at,
            negated: false,
            commands,
            joint: "",
        }];
        Ok(Command {
            bodies: vec![(Role::Function, body)],
            ..Command::default()
        })
    }
}

impl Word<'_> {
    fn plain(text: &'static str) -> Self {
        Self {
            text,
            substitutions: Vec::new(),
        }
    }
}
