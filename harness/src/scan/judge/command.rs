//! A subject or one of its subcommands, and what its help and its parser say of a name.

use std::fmt;
use std::sync::Arc;

use crate::doc::Span;
use crate::scan::defaults::{self, Comparison};
use crate::scan::finding::{Kind, Outcome, Verdict};
use crate::scan::flag::{self, Flag};
use crate::scan::program::{Answer, Page, Path, Probe, Program, with};

#[derive(Clone)]
pub struct Command<'a> {
    pub program: &'a Program<'a>,
    pub path: Path,
}

impl fmt::Display for Command<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.program.title(&self.path))
    }
}

impl<'a> Command<'a> {
    pub fn root(program: &'a Program<'a>) -> Self {
        Self::at(program, &[])
    }

    fn at(program: &'a Program<'a>, path: &[String]) -> Self {
        let path = path.to_vec();
        Self { program, path }
    }

    /// The program and its subcommands at every depth.
    pub fn all(program: &'a Program<'a>) -> impl Iterator<Item = Self> {
        program.tree().paths.iter().map(|it| Self::at(program, it))
    }

    pub fn child(&self, name: &str) -> Self {
        Self::at(self.program, &with(&self.path, &[name]))
    }

    /// The command that `names` lead to, if each help on the way lists the next.
    pub fn below(&self, names: &[&str]) -> Option<Self> {
        (names.iter()).try_fold(self.clone(), |it, name| {
            it.lists(name).then(|| it.child(name))
        })
    }

    /// The command that the words of a usage line lead to, and the first word that is neither a
    /// subcommand nor an operand which the real usage names too.
    pub fn follow(mut self, words: &[String]) -> (Self, Option<String>) {
        for word in words {
            if self.lists(word) || self.child(word).page().is_some() {
                self = self.child(word);
                continue;
            }
            let is_operand = self.page().is_some_and(|it| it.help.usage_has(word));
            return (self, (!is_operand).then(|| word.clone()));
        }
        (self, None)
    }

    /// This command, and then those that lead to it.
    pub fn and_above(&self) -> impl Iterator<Item = Self> {
        let ends = (0..=self.path.len()).rev();
        ends.map(|end| Self::at(self.program, &self.path[..end]))
    }

    pub fn is_below(&self, other: &Self) -> bool {
        self.program.name == other.program.name
            && self.path.len() > other.path.len()
            && self.path.starts_with(&other.path)
    }

    pub fn page(&self) -> Option<Arc<Page>> {
        self.program.page(&self.path)
    }

    pub fn lists(&self, subcommand: &str) -> bool {
        self.page().is_some_and(|it| it.help.lists(subcommand))
    }

    pub fn has_subcommands(&self) -> bool {
        self.page()
            .is_some_and(|it| !it.help.subcommands.is_empty())
    }

    pub fn knows(&self, flag: &str) -> bool {
        self.page().is_some_and(|it| it.help.declares(flag))
    }

    /// Whether this command or one above it knows a flag.
    pub fn inherits(&self, flag: &str) -> bool {
        self.and_above().any(|it| it.knows(flag))
    }

    pub fn takes_value(&self, flag: &str) -> bool {
        let mut pages = self.and_above().filter_map(|it| it.page());
        pages
            .find_map(|it| Some(it.help.row(flag)?.takes_value))
            .unwrap_or(false)
    }

    pub fn flags(&self) -> Vec<String> {
        let page = self.page();
        page.iter()
            .flat_map(|it| it.help.flags())
            .map(str::to_owned)
            .collect()
    }

    pub fn probe(&self, probe: &Probe) -> Answer {
        match Self::root(self.program).page() {
            Some(_) => self.program.probe(&self.path, probe),
            None => Answer::Unclear(self.program.why_no_help()),
        }
    }

    /// The outcome for something that the help leaves out and `run` showed to be taken.
    pub fn takes(&self, run: &str) -> Outcome {
        Outcome::pass(format!(
            "the help of `{self}` lacks it, but `{run}` takes it"
        ))
    }

    /// The outcome for a flag that the first help does not declare, if any help at least names it.
    pub fn in_any_help(&self, flag: &str, is_refused: bool) -> Option<Outcome> {
        let pages = self.program.all_pages(&self.path);
        let declaring = pages.iter().find(|it| it.help.declares(flag));
        let page = declaring.or(pages.iter().find(|it| it.help.mentioned.contains(flag)))?;
        let run = &page.output.command;
        Some(match (is_refused, declaring) {
            (true, _) => Outcome::not_run(format!("it is refused alone, but `{run}` names it")),
            (false, Some(_)) => Outcome::pass(format!("`{run}` has it")),
            (false, None) => Outcome::not_run(format!("`{run}` names it only in passing")),
        })
    }

    /// Compares the default that a document states for a flag with the one in the help.
    pub fn default(&self, flag: &str, stated: &str) -> Outcome {
        let page = self.page();
        let found = page.as_ref().and_then(|page| {
            let row = page.help.row(flag)?;
            Some((page, row, defaults::in_help(&row.description)?))
        });
        let Some((page, row, real)) = found else {
            return Outcome::not_run("the help states no plain default");
        };
        let names = Vec::from_iter(row.flags.iter().map(|it| &*it.name)).join(", ");
        let printed = format!("{names}  {}", row.description);
        let both =
            format!("the document gives `{flag}` the default `{stated}`, and the help `{real}`");
        match defaults::compare(stated, &real, &printed) {
            Comparison::Same => Outcome::pass(format!("the help also says `{real}`")),
            Comparison::Different => Outcome::fail(both, &page.output.command, &printed),
            Comparison::Unclear => Outcome::not_run(format!("{both}, which may mean the same")),
        }
    }

    /// Whether it has a subcommand that its help does not list. With `is_pasted`, the document
    /// shows the help listing it, so a program that refuses nothing fails too.
    pub fn unlisted(&self, name: &str, is_pasted: bool) -> Outcome {
        let pages = self.program.all_pages(&self.path);
        if let Some(page) = pages.iter().find(|it| it.help.lists(name)) {
            return Outcome::pass(format!("`{}` lists it", page.output.command));
        }
        let listed = pages.iter().flat_map(|it| &it.help.subcommands);
        let nearest = flag::nearest(name, listed.map(|it| &*it.name));
        let hint = nearest.map_or_else(String::new, |(it, _)| {
            format!("; the nearest real one is `{it}`")
        });
        let is_named = pages.iter().any(|it| it.help.has_word(name));
        match (
            self.program.probe_subcommand(&self.path, name),
            pages.first(),
        ) {
            (Answer::Accepted(run), _) => self.takes(&run.command),
            (Answer::Refused(run, line), _) => {
                let reason = format!(
                    "`{self}` refuses the subcommand `{name}`, and its help lacks it{hint}"
                );
                Outcome::fail(reason, &run.command, &line)
            }
            (Answer::Unclear(_), Some(page))
                if is_pasted && !is_named && self.child(name).page().is_none() =>
            {
                let reason =
                    format!("the pasted help lists `{name}`, and the real one does not{hint}");
                Outcome::fail(reason, &page.output.command, &page.help.text)
            }
            (Answer::Unclear(why), _) => Outcome::not_run(format!("the help lacks it, but {why}")),
        }
    }

    pub fn on_flag(&self, flag: &Flag, outcome: Outcome) -> Verdict {
        self.verdict(Kind::Flag, &flag.name, &flag.span, outcome)
    }

    /// The verdict on this command as a subcommand of the one above it.
    pub fn on_itself(&self, span: &Span, outcome: Outcome) -> Verdict {
        Self::root(self.program).verdict(Kind::Subcommand, &self.path.join(" "), span, outcome)
    }

    pub fn verdict(&self, kind: Kind, item: &str, span: &Span, outcome: Outcome) -> Verdict {
        Verdict {
            subject: self.program.name.to_owned(),
            path: self.path.clone(),
            kind,
            item: item.to_owned(),
            span: span.clone(),
            outcome,
        }
    }
}
