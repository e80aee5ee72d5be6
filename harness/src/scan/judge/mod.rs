//! Holds what a document says against the programs' help, and probes whatever the help lacks.

mod command;
mod invocation;
mod list;
mod remark;

use std::collections::{HashMap, HashSet};

use self::command::Command;
use super::finding::{Kind, Outcome, Verdict};
use super::flag::{self, Flag};
use super::parallel::{self, Memo};
use super::program::{Answer, Probe, Program};
use super::reading::Reading;
use super::wording::{self, Words};

/// A flag that could belong to more commands than this is not probed.
const MOST_PROBED: usize = 40;

pub struct Judge<'a> {
    reading: &'a Reading<'a>,
    programs: &'a [Program<'a>],
    /// Every flag that any of the documents names.
    documented: &'a HashSet<&'a str>,
    jobs: usize,
    /// The subjects that the document names, or all if it names none.
    named: Vec<&'a Program<'a>>,
    /// The long flags in each section's sentences.
    remarked: HashMap<Option<usize>, HashSet<&'a str>>,
    homes: Memo<Option<usize>, Option<Command<'a>>>,
    conditions: Memo<String, Option<String>>,
}

impl<'a> Judge<'a> {
    pub fn new(
        reading: &'a Reading<'a>,
        programs: &'a [Program<'a>],
        documented: &'a HashSet<&'a str>,
        jobs: usize,
    ) -> Self {
        let source = reading.document.source.replace('\\', "").to_lowercase();
        let mut named = Vec::from_iter(
            programs
                .iter()
                .filter(|it| source.contains(&it.name.to_lowercase())),
        );
        if named.is_empty() {
            named.extend(programs);
        }
        let mut remarked = HashMap::<_, HashSet<_>>::new();
        for remark in reading.remarks.iter().filter(|it| it.flag.is_long()) {
            let section = reading.document.blocks[remark.block].section;
            remarked
                .entry(section)
                .or_default()
                .insert(&*remark.flag.name);
        }
        Self {
            reading,
            programs,
            documented,
            jobs,
            named,
            remarked,
            homes: Memo::default(),
            conditions: Memo::default(),
        }
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        let (reading, jobs) = (self.reading, self.jobs);
        let mut verdicts = parallel::map(&reading.invocations, jobs, |it| self.invocation(it));
        verdicts.extend(parallel::map(&reading.lists, jobs, |it| self.list(it)));
        verdicts.extend(parallel::map(&reading.remarks, jobs, |it| self.remark(it)));
        verdicts.into_iter().flatten().collect()
    }

    /// The command that the nearest heading over a section names, or else the man page's name.
    fn home(&self, section: Option<usize>) -> Option<Command<'a>> {
        self.homes.get(section, || {
            let headings = self.reading.document.headings(section);
            let mut titles = headings.map(|(_, heading)| &*heading.text);
            let by_heading = titles.find_map(|it| self.command_titled(it));
            by_heading.or_else(|| {
                let name = self.reading.manual_name()?;
                self.programs.iter().find_map(|program| {
                    let rest = name.strip_prefix(program.name)?.strip_prefix('-')?;
                    let root = Command::root(program);
                    root.below(&[rest])
                        .or_else(|| root.below(&Vec::from_iter(rest.split('-'))))
                })
            })
        })
    }

    /// The subcommand that a heading such as `tool add FILE` or "The add command" names.
    fn command_titled(&self, title: &str) -> Option<Command<'a>> {
        let title = title.to_lowercase();
        let is_filler = |it: &&str| Words::of(it).are_among("the|command|subcommand|options", &[]);
        let words = title
            .split(' ')
            .take_while(|it| !it.starts_with(['[', '<', '-']));
        let words = Vec::from_iter(
            words
                .filter(|it| !is_filler(it))
                .map(|it| it.trim_end_matches(':')),
        );
        self.named.iter().find_map(|program| {
            let path = words.strip_prefix(&[program.name]).unwrap_or(&words);
            Command::root(program)
                .below(path)
                .filter(|_| !path.is_empty())
        })
    }

    /// Every command of the subjects that the document names.
    fn commands(&self) -> impl Iterator<Item = Command<'a>> {
        self.named.iter().flat_map(|it| Command::all(it))
    }

    /// The command whose help has a flag. The subcommands' help is asked for only if need be.
    fn owner(&self, name: &str, home: Option<&Command<'a>>) -> Option<Command<'a>> {
        let near = home.into_iter().flat_map(Command::and_above);
        let roots = self.named.iter().map(|it| Command::root(it));
        let mut commands = near.chain(roots).chain(self.commands());
        commands.find(|it| it.knows(name))
    }

    /// A condition that any sentence of the document sets on a flag, as in "`--fast` is only
    /// available on Linux". It holds wherever else the flag is named.
    fn condition(&self, name: &str) -> Option<String> {
        self.conditions.get(name.to_owned(), || {
            let mut remarks = self
                .reading
                .remarks
                .iter()
                .filter(|it| it.flag.name == name);
            remarks.find_map(|it| {
                let text = &self.reading.document.blocks[it.block].text;
                self.reading.words(&text[it.sentence.clone()]).condition()
            })
        })
    }

    /// Why this may be the man page of another program, as `tool-keygen.1` is if `keygen` is no
    /// subcommand.
    fn other_manual(&self) -> Option<String> {
        let name = self.reading.manual_name()?;
        let extends = |it: &Program| {
            name.strip_prefix(it.name)
                .is_some_and(|it| it.starts_with('-'))
        };
        let is_subject = self.programs.iter().any(|it| it.name == name);
        let is_other =
            !is_subject && self.programs.iter().any(extends) && self.home(None).is_none();
        is_other.then(|| wording::other(name))
    }

    /// Why some subcommand's flags may not have been seen.
    fn unread_commands(&self) -> Option<String> {
        let unread = self.named.iter().find(|it| !it.tree().is_whole)?;
        if unread.page(&[]).is_none() {
            return Some(unread.why_no_help());
        }
        Some(format!(
            "it may belong to a subcommand of `{}` whose help was not read",
            unread.name
        ))
    }

    /// Asks each of `commands` for a flag that their first help lacks. `about` is what the
    /// document says of the flag.
    fn confirm(&self, commands: &[Command<'a>], flag: &Flag, about: &str) -> Outcome {
        let name = &*flag.name;
        if commands.len() > MOST_PROBED {
            return Outcome::not_run(
                "no help has it, and the text does not say which subcommand takes it",
            );
        }
        let word = if flag.has_equals {
            format!("{name}=1")
        } else {
            name.to_owned()
        };
        let probe = Probe {
            word,
            name: name.to_owned(),
        };
        let answers = parallel::map(commands, self.jobs, |it| it.probe(&probe));
        let (mut refusal, mut doubt) = (None, None);
        for (command, answer) in commands.iter().zip(answers) {
            match answer {
                Answer::Accepted(run) => return command.takes(&run.command),
                Answer::Refused(run, line) => refusal = refusal.or(Some((command, run, line))),
                // A command that only groups others may ask for one of them first.
                Answer::Unclear(_) if commands.iter().any(|it| it.is_below(command)) => {}
                Answer::Unclear(why) => doubt = doubt.or(Some(why)),
            }
        }
        if let Some(outcome) = commands
            .iter()
            .find_map(|it| it.in_any_help(name, doubt.is_none()))
        {
            return outcome;
        }
        match (refusal, doubt) {
            (Some((command, run, line)), None) => {
                let hint = self.hint(commands, name, about);
                let reason = format!("`{command}` refuses `{name}`, and its help lacks it{hint}");
                Outcome::fail(reason, &run.command, &line)
            }
            (_, doubt) => Outcome::not_run(format!(
                "the help lacks it, but {}",
                doubt.unwrap_or_default()
            )),
        }
    }

    /// The end of a reason that names the real flag which is most like `name`, if there is one.
    fn hint(&self, commands: &[Command<'a>], name: &str, about: &str) -> String {
        let real = Vec::from_iter(commands.iter().flat_map(Command::flags));
        let nearest = match flag::nearest(name, real.iter().map(String::as_str)) {
            Some((nearest, true)) => Some(nearest.to_owned()),
            other => self
                .successor(commands, about)
                .or(other.map(|it| it.0.to_owned())),
        };
        nearest.map_or_else(String::new, |it| {
            format!("; the nearest real flag is `{it}`")
        })
    }

    /// A real flag that no document names, and that the help describes in the words of `about`.
    /// A renamed flag leaves just this trace.
    fn successor(&self, commands: &[Command<'a>], about: &str) -> Option<String> {
        let said = self.reading.words(about).stems();
        let pages = Vec::from_iter(commands.iter().filter_map(Command::page));
        let scored = pages.iter().flat_map(|it| &it.help.rows).filter_map(|row| {
            let long = row.flags.iter().find(|it| it.name.len() > 2)?;
            let is_new = !self.documented.contains(&*long.name) && !flag::is_universal(&long.name);
            let named = Words::of(&long.name.replace('-', " ")).stems();
            let described = self.reading.words(&row.description).stems();
            let shared = |stems: &HashSet<String>| stems.intersection(&said).count();
            let is_named = !named.is_empty() && shared(&named) == named.len();
            let is_described = shared(&described) >= 2 && 3 * shared(&described) >= described.len();
            (is_new && (is_described || is_named && shared(&described) >= 1))
                .then(|| (shared(&described) + shared(&named), &long.name))
        });
        scored.max().map(|(_, name)| name.clone())
    }
}

/// The verdicts on a flag that `owner`'s help has: the flag's, and its default's if one is stated.
fn known(owner: &Command, flag: &Flag, default: Option<&String>) -> Vec<Verdict> {
    let mut verdicts =
        vec![owner.on_flag(flag, Outcome::pass(format!("the help of `{owner}` has it")))];
    verdicts.extend(default.map(|stated| {
        owner.verdict(
            Kind::Default,
            &flag.name,
            &flag.span,
            owner.default(&flag.name, stated),
        )
    }));
    verdicts
}
