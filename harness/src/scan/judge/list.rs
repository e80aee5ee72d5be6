//! Judges a list of options or subcommands. Its other rows tell whose a missing one is.

use super::{Command, Judge, known};
use crate::receipt::Status;
use crate::scan::finding::{Outcome, Verdict};
use crate::scan::flag::{self, Flag};
use crate::scan::parallel;
use crate::scan::program::{Answer, Probe};
use crate::scan::reading::{List, Row};
use crate::scan::wording::{self, Words};

/// The words of a heading under which a document lists its own program's options.
const PLAIN_HEADINGS: &str = "option|options|flag|flags|argument|arguments|switches|parameters|usage|\
    synopsis|cli|command|commands|line|interface|reference|global|general|common|available|all|and|the";

/// How many unknown flags of a list are tried to learn whether the help is partial.
const SAMPLE: usize = 4;

/// Whom a list describes.
struct Ownership<'a> {
    /// The command that the pasted help or a heading names.
    home: Option<Command<'a>>,
    /// The commands to ask for a missing flag, the likeliest first.
    commands: Vec<Command<'a>>,
    /// How many rows there are, universal ones such as `--help` aside, and how many are known.
    rows: usize,
    known: usize,
    /// A word of a pasted usage line that may be a subcommand, and is not a known one.
    stray: Option<String>,
    /// Whether it is worded as the real help is.
    is_copied: bool,
}

impl Ownership<'_> {
    /// Whether so many rows are known that the list can be no other program's.
    fn is_beyond_doubt(&self) -> bool {
        self.known >= 3 && 4 * self.known >= 3 * self.rows
    }
}

impl<'a> Judge<'a> {
    pub(super) fn list(&self, list: &List) -> Vec<Verdict> {
        let mut ownership = match &list.pasted {
            Some((subject, words)) => {
                let (home, stray) = Command::root(&self.programs[*subject]).follow(words);
                Ownership {
                    stray,
                    ..self.ownership(list, Some(home))
                }
            }
            None => self.ownership(list, self.home(list.section)),
        };
        ownership.is_copied = is_copied(list, &ownership.commands);
        let rows = parallel::map(&list.rows, self.jobs, |row| self.row(list, &ownership, row));
        let subcommands = self.listed_subcommands(list, ownership.home.as_ref());
        rows.into_iter().flatten().chain(subcommands).collect()
    }

    fn ownership(&self, list: &List, home: Option<Command<'a>>) -> Ownership<'a> {
        // Any program has a `-v`, so a row counts by its long name if it has one.
        let names = list
            .rows
            .iter()
            .filter_map(|row| row.flags.iter().max_by_key(|it| it.name.len()));
        let mut names = Vec::from_iter(
            names
                .map(|it| &*it.name)
                .filter(|it| !flag::is_universal(it)),
        );
        if 2 * names.iter().filter(|it| it.len() > 2).count() >= names.len() {
            names.retain(|it| it.len() > 2);
        }
        let votes = |command: &Command| names.iter().filter(|it| command.inherits(it)).count();
        let roots = self.named.iter().map(|it| Command::root(it));
        let first = home
            .clone()
            .or(roots.max_by_key(votes))
            .expect("there is a subject");
        let mut commands = vec![first];
        let known = names
            .iter()
            .filter(|it| self.owner(it, home.as_ref()).is_some())
            .count();
        if votes(&commands[0]) < known {
            commands.extend(
                self.commands()
                    .filter(|it| names.iter().any(|name| it.knows(name))),
            );
        } else if known == 0 && home.is_none() {
            commands.extend(self.commands());
        }
        if known < names.len() && home.as_ref().is_none_or(Command::has_subcommands) {
            // A subcommand with no help of its own may have any flag.
            commands.extend(self.commands().filter(|it| it.page().is_none()));
        }
        let mut commands = Vec::from_iter(commands.iter().flat_map(Command::and_above));
        let mut seen = std::collections::HashSet::new();
        commands.retain(|it| seen.insert(it.to_string()));
        let rows = names.len();
        names.retain(|it| self.owner(it, home.as_ref()).is_none());
        let is_today = || self.reading.section_withdrawal(list.section).is_none();
        let known = match 4 * known < 3 * rows && list.other_owner.is_none() && is_today() {
            true => known + self.hidden(&commands[0], &names),
            false => known,
        };
        Ownership {
            home,
            commands,
            rows,
            known,
            stray: None,
            is_copied: false,
        }
    }

    /// How many of the flags that its help lacks a command takes, since a help may show only a few.
    /// If it refuses most of the first ones, the rest are not tried.
    fn hidden(&self, command: &Command<'a>, names: &[&str]) -> usize {
        let taken = |names: &[&str]| {
            let answers = parallel::map(names, self.jobs, |name| {
                let (word, name) = ((*name).to_owned(), (*name).to_owned());
                matches!(command.probe(&Probe { word, name }), Answer::Accepted(_))
            });
            answers.into_iter().filter(|it| *it).count()
        };
        let (first, rest) = names.split_at(names.len().min(SAMPLE));
        match taken(first) {
            count if 2 * count >= first.len() => count + taken(rest),
            count => count,
        }
    }

    fn row(&self, list: &List, ownership: &Ownership<'a>, row: &Row) -> Vec<Verdict> {
        let home = ownership.home.as_ref();
        let longest = row.flags.iter().max_by_key(|it| it.name.len());
        let mut verdicts = Vec::new();
        for flag in row
            .flags
            .iter()
            .filter(|it| !flag::is_placeholder(&it.name))
        {
            let mut nearby = home.into_iter().chain(&ownership.commands);
            let owner = nearby.find(|it| it.knows(&flag.name)).cloned();
            let Some(owner) = owner.or_else(|| self.owner(&flag.name, home)) else {
                let outcome = self.missing(list, ownership, row, flag);
                verdicts.push(ownership.commands[0].on_flag(flag, outcome));
                continue;
            };
            if let Some(moved) = self.moved(list, ownership, row, flag) {
                verdicts.push(moved);
                continue;
            }
            let has_default = longest == Some(flag) && self.is_one_option(&owner, row);
            verdicts.extend(known(
                &owner,
                flag,
                row.default.as_ref().filter(|_| has_default),
            ));
            if let Some(default) = verdicts
                .last_mut()
                .filter(|it| it.outcome.status == Status::Fail)
            {
                let doubt = self.list_doubt(list, ownership, row);
                let doubt = doubt.or_else(|| self.rival_default(&owner, home, flag, row));
                default.outcome = doubt.map_or(default.outcome.clone(), Outcome::not_run);
            }
        }
        verdicts
    }

    /// A FAIL for a flag that only another subcommand has, in a list that is plainly this one's.
    fn moved(
        &self,
        list: &List,
        ownership: &Ownership<'a>,
        row: &Row,
        flag: &Flag,
    ) -> Option<Verdict> {
        let home = ownership
            .home
            .as_ref()
            .filter(|it| !it.path.is_empty() && !it.inherits(&flag.name))?;
        let is_homes = |row: &&Row| {
            row.flags
                .iter()
                .any(|it| home.knows(&it.name) && !flag::is_universal(&it.name))
        };
        let own = list.rows.iter().filter(is_homes).count();
        let is_its_list = own > 0 && own + 1 >= ownership.rows && !home.has_subcommands();
        if !is_its_list || self.list_doubt(list, ownership, row).is_some() {
            return None;
        }
        let outcome = self.confirm(&Vec::from_iter(home.and_above()), flag, &row.description);
        (outcome.status == Status::Fail).then(|| home.on_flag(flag, outcome))
    }

    /// Whether the help has a row's flags in one row too, so that one default can be theirs.
    fn is_one_option(&self, owner: &Command, row: &Row) -> bool {
        let Some(page) = owner.page() else {
            return false;
        };
        let mut real = row.flags.iter().filter_map(|it| page.help.row(&it.name));
        real.next()
            .is_none_or(|first| real.all(|it| std::ptr::eq(it, first)))
    }

    /// Why a default may be that of another subcommand's flag of the same name.
    fn rival_default(
        &self,
        owner: &Command,
        home: Option<&Command>,
        flag: &Flag,
        row: &Row,
    ) -> Option<String> {
        let is_named = home.is_some_and(|it| it.path == owner.path);
        let stated = row.default.as_ref().filter(|_| !is_named)?;
        self.other_default(&flag.name, stated)
    }

    /// Names a command whose flag of this name may well have the `stated` default.
    pub(super) fn other_default(&self, name: &str, stated: &str) -> Option<String> {
        let mut owners = self.commands().filter(|it| it.knows(name));
        let rival = owners.find(|it| it.default(name, stated).status != Status::Fail)?;
        Some(format!("it may be the default of `{rival}`"))
    }

    fn missing(&self, list: &List, ownership: &Ownership<'a>, row: &Row, flag: &Flag) -> Outcome {
        let is_cluster = !flag.is_long() && flag.name.len() > 2 && row.flags.len() == 1;
        let pages = Vec::from_iter(ownership.commands.iter().filter_map(Command::page));
        if is_cluster && !pages.iter().any(|it| it.help.has_single_dash_names()) {
            return Outcome::not_run("it may be several flags, or one with its value");
        }
        if let Some(doubt) = self.list_doubt(list, ownership, row) {
            return Outcome::not_run(doubt);
        }
        if let Some(condition) = self.condition(&flag.name) {
            return Outcome::not_run(condition);
        }
        let outcome = self.confirm(&ownership.commands, flag, &row.description);
        let is_named = |it: &Command| it.in_any_help(&flag.name, false).is_some();
        // A table that was made from the help is pasted help too, but may add hidden flags to it.
        let is_renamed =
            || flag.is_long() && ownership.is_beyond_doubt() && self.has_twin(ownership, row);
        let is_pasted = ownership.is_copied
            && (list.pasted.is_some() || is_renamed())
            && self.unread_commands().is_none();
        match pages.first() {
            Some(page)
                if is_pasted
                    && outcome.status == Status::NotRun
                    && !ownership.commands.iter().any(is_named) =>
            {
                let hint = self.hint(&ownership.commands, &flag.name, &row.description);
                let reason = format!(
                    "the pasted help has `{}`, and the real one does not{hint}",
                    flag.name
                );
                Outcome::fail(reason, &page.output.command, &page.help.text)
            }
            _ => outcome,
        }
    }

    /// Whether the help has a row's description, word for word, for a flag that no document names.
    fn has_twin(&self, ownership: &Ownership, row: &Row) -> bool {
        let said = Words::of(&row.description);
        let said = String::from_iter(said.iter());
        let pages = Vec::from_iter(ownership.commands.iter().filter_map(Command::page));
        pages.iter().flat_map(|it| &it.help.rows).any(|real| {
            let words = Words::of(&real.description);
            let mut long = real.flags.iter().filter(|it| it.is_long());
            words.iter().count() >= 4
                && said.contains(&String::from_iter(words.iter()))
                && long.any(|it| !self.documented.contains(&*it.name))
        })
    }

    /// Why a row may not describe a subject as it is today.
    fn list_doubt(&self, list: &List, ownership: &Ownership<'a>, row: &Row) -> Option<String> {
        let reading = self.reading;
        let withdrawal = (reading.words(&row.description).withdrawal())
            .or_else(|| self.other_manual())
            .or_else(|| reading.section_withdrawal(list.section))
            .or_else(|| reading.words(list.lead_in).withdrawal())
            .or_else(|| {
                reading
                    .words(list.other_owner.as_ref()?)
                    .lead_in_withdrawal()
            });
        if let Some(word) = &ownership.stray {
            return Some(format!(
                "it may belong to `{word}`, whose help could not be read"
            ));
        }
        if withdrawal.is_some() || ownership.is_beyond_doubt() && list.other_owner.is_none() {
            return withdrawal;
        }
        let (known, unknown) = (ownership.known, ownership.rows - ownership.known);
        let few = || {
            format!(
                "the program has only {known} of this list's {} options",
                ownership.rows
            )
        };
        if list.pasted.is_some() {
            return (unknown > known + 1).then(few);
        }
        let is_nearly_all = ownership.is_beyond_doubt() && unknown == 1;
        let other = list
            .other_owner
            .as_deref()
            .filter(|_| !is_nearly_all)
            .map(wording::other);
        let other = other
            .or_else(|| reading.other_topic(list.section))
            .or_else(|| reading.other_program(list.lead_in))
            .or_else(|| reading.words(list.lead_in).comparison())
            .or_else(|| self.unread_commands());
        let heading = list
            .section
            .map_or("", |it| &reading.document.blocks[it].text);
        let is_plain = Words::of(heading).are_among(PLAIN_HEADINGS, reading.subjects)
            || ownership.home.is_some();
        let is_ours = match list.is_incidental {
            true => known >= unknown.max(2),
            false => known >= unknown.max(1) || is_plain && unknown <= known + 1,
        };
        let in_row = || {
            reading
                .other_program(&row.description)
                .filter(|_| known < 2)
        };
        let other = other.or_else(in_row);
        let has_successor = || {
            unknown == 1
                && self
                    .successor(&ownership.commands, &row.description)
                    .is_some()
        };
        other.or_else(|| (!is_ours && !has_successor()).then(few))
    }

    fn listed_subcommands(&self, list: &List, home: Option<&Command<'a>>) -> Vec<Verdict> {
        // The command that should list a row's last word, and that word.
        let split = |parent: &Command<'a>, written: &str| {
            let words = Vec::from_iter(written.split(' '));
            let mut parent = parent.clone();
            for word in words.strip_prefix(&[parent.program.name]).unwrap_or(&words) {
                let child = parent.child(word);
                if !parent.lists(word) || !child.has_subcommands() || Some(word) == words.last() {
                    return Some((parent, (*word).to_owned()));
                }
                parent = child;
            }
            None
        };
        let rows = |parent: &Command<'a>| {
            let rows = list.subcommands.iter();
            Vec::from_iter(rows.filter_map(|(written, span)| Some((split(parent, written)?, span))))
        };
        let votes = |parent: &Command<'a>| {
            rows(parent)
                .iter()
                .filter(|((it, name), _)| it.lists(name))
                .count()
        };
        let roots = self.named.iter().map(|it| Command::root(it));
        let Some(parent) = roots
            .chain(home.cloned())
            .max_by_key(votes)
            .filter(|it| votes(it) > 0)
        else {
            return Vec::new();
        };
        let is_ours = 2 * votes(&parent) >= list.subcommands.len();
        parallel::map(&rows(&parent), self.jobs, |((parent, name), span)| {
            let line = self.reading.line_at(span.start);
            let doubt = || {
                (self.reading.section_withdrawal(list.section))
                    .or_else(|| self.reading.words(line).withdrawal())
                    .or_else(|| {
                        (!is_ours).then(|| "the help has few of this list's commands".to_owned())
                    })
            };
            let outcome = match parent.lists(name) {
                true => Outcome::pass(format!("the help of `{parent}` lists it")),
                false => doubt().map_or_else(
                    || parent.unlisted(name, list.pasted.is_some()),
                    Outcome::not_run,
                ),
            };
            parent.child(name).on_itself(span, outcome)
        })
    }
}

/// Whether the rows that both have are mostly described in the help's own words. A usage that was
/// written by hand may well say more than the help does.
fn is_copied(list: &List, commands: &[Command]) -> bool {
    let pages = Vec::from_iter(commands.iter().filter_map(Command::page));
    let alike = list.rows.iter().filter_map(|row| {
        let name = &row.flags.last()?.name;
        let page = pages.iter().find(|it| it.help.declares(name))?;
        let real = page.help.row(name).map_or("", |it| &it.description);
        Some(row.description.is_empty() || strsim::sorensen_dice(real, &row.description) >= 0.5)
    });
    let (same, other): (Vec<_>, Vec<_>) = alike.partition(|it| *it);
    !same.is_empty() && same.len() >= other.len()
}
