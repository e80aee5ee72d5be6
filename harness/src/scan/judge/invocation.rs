//! Judges the subcommands and flags of a command line that starts a subject.

use super::{Command, Judge, known};
use crate::receipt::Status;
use crate::scan::finding::{Outcome, Verdict};
use crate::scan::flag::{self, Flag};
use crate::scan::help::is_command_word;
use crate::scan::program::{Answer, Probe};
use crate::scan::reading::{Argument, Invocation};
use crate::scan::wording;

/// How far along a command line the reading has come.
struct Walk<'a> {
    command: Command<'a>,
    /// The places of the flags among the arguments, and whether a word before each may take it
    /// away from the command: the name of a mode, or of another program.
    flags: Vec<(usize, bool)>,
    /// Set once a word stood where a subcommand should, and was not understood.
    is_lost: bool,
}

impl<'a> Judge<'a> {
    pub(super) fn invocation(&self, invocation: &Invocation) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        let walk = self.walk(invocation, &mut verdicts);
        for &(at, may_be_taken) in &walk.flags {
            for flag in spelt_out(&invocation.arguments[at], &walk.command) {
                let command = &walk.command;
                let mut owner = command.and_above().find(|it| it.knows(&flag.name));
                // Where the subcommand is left open, any one's flag will do.
                if owner.is_none() && (walk.is_lost || command.has_subcommands()) {
                    let mut below = Command::all(command.program).filter(|it| it.is_below(command));
                    owner = below.find(|it| it.knows(&flag.name));
                }
                verdicts.extend(match owner {
                    Some(owner) => known(&owner, &flag, None),
                    None if flag::is_placeholder(&flag.name) => Vec::new(),
                    None => {
                        let outcome = self.unknown_flag(invocation, &walk, at, may_be_taken, &flag);
                        vec![command.on_flag(&flag, outcome)]
                    }
                });
            }
        }
        verdicts
    }

    /// Follows the subcommands, adding a verdict on each, and finds the flags.
    fn walk(&self, invocation: &Invocation, verdicts: &mut Vec<Verdict>) -> Walk<'a> {
        let mut walk = Walk {
            command: Command::root(&self.programs[invocation.subject]),
            flags: Vec::new(),
            is_lost: false,
        };
        let (mut is_value, mut may_be_value, mut has_operand) = (false, false, false);
        let mut has_name = false;
        for (at, argument) in invocation.arguments.iter().enumerate() {
            let (word, command) = (&*argument.text, &walk.command);
            let flags = spelt_out(argument, command);
            if word == "--" {
                break;
            } else if std::mem::take(&mut is_value) && !word.starts_with("--") {
                continue;
            } else if let Some(last) = flags.last() {
                let ends_word = word == last.name || flags.len() == word.len() - 1;
                is_value = ends_word && command.takes_value(&last.name);
                may_be_value = ends_word && !is_value;
                let hands_on =
                    has_operand && command.page().is_some_and(|it| it.help.runs_commands());
                walk.flags.push((at, has_name || hands_on));
                continue;
            }
            let (child, follows_flag) = (command.child(word), std::mem::take(&mut may_be_value));
            if has_operand || !command.page().is_some_and(|it| it.help.takes_subcommand()) {
                has_operand |= !follows_flag;
                has_name |= is_command_word(word);
                continue;
            }
            let is_name = is_command_word(word)
                && !flag::is_placeholder(word)
                && !wording::is_function_word(word);
            let outcome = if command.lists(word) {
                Some(Outcome::pass(format!("the help of `{command}` lists it")))
            } else if is_name && !follows_flag && !argument.is_quoted && command.has_subcommands() {
                let doubt = self.doubt(invocation).map(Outcome::not_run);
                Some(doubt.unwrap_or_else(|| command.unlisted(word, false)))
            } else {
                None
            };
            let exists = outcome.as_ref().is_some_and(|it| it.status == Status::Pass);
            verdicts.extend(outcome.map(|it| child.on_itself(&argument.span, it)));
            if exists || is_name && !command.has_subcommands() && child.page().is_some() {
                walk.command = child;
            } else {
                (walk.is_lost, has_operand) = (true, !follows_flag);
            }
        }
        walk
    }

    fn doubt(&self, invocation: &Invocation) -> Option<String> {
        let reading = self.reading;
        (reading.setting_withdrawal(&invocation.setting))
            .or_else(|| reading.section_withdrawal(invocation.section))
    }

    /// A flag has to be refused alone, and also where it stands: the words before it may choose
    /// another mode, or hand it on to another program.
    fn unknown_flag(
        &self,
        invocation: &Invocation,
        walk: &Walk<'a>,
        at: usize,
        may_be_taken: bool,
        flag: &Flag,
    ) -> Outcome {
        if let Some(doubt) = self
            .doubt(invocation)
            .or_else(|| self.condition(&flag.name))
        {
            return Outcome::not_run(doubt);
        }
        let (command, word) = (&walk.command, &invocation.arguments[at].text);
        let about = invocation.setting.about();
        let alone = self.confirm(std::slice::from_ref(command), flag, about);
        let is_first = at == command.path.len() && word.split('=').next() == Some(&flag.name);
        if alone.status != Status::Fail || is_first {
            return alone;
        }
        let words = invocation.arguments.iter().map(|it| it.text.clone());
        let probe = Probe {
            word: word.clone(),
            name: flag.name.clone(),
        };
        let is_whole_word = word.starts_with(&flag.name) && (flag.is_long() || *word == flag.name);
        match command
            .program
            .probe_among(&command.path, words.collect(), at, &probe)
        {
            Answer::Refused(..) => alone,
            Answer::Unclear(_) if is_whole_word && !walk.is_lost && !may_be_taken => alone,
            _ => Outcome::not_run("it is refused alone, but not after the words before it"),
        }
    }
}

/// The flags in one argument: `-xvf` is three, and `-ofile` is one with its value.
fn spelt_out(argument: &Argument, command: &Command) -> Vec<Flag> {
    let word = &argument.text;
    let Some(whole) = flag::leading(word)
        .into_iter()
        .next()
        .filter(|_| !argument.is_quoted)
    else {
        return Vec::new();
    };
    let rest = &word[whole.span.end..];
    let whole = Flag {
        span: argument.span.clone(),
        ..whole
    };
    if whole.is_long() || whole.name.len() == 2 || command.inherits(&whole.name) {
        let is_flag = !whole.is_long() || rest.is_empty() || rest.starts_with(['=', ',', '.', ':']);
        return Vec::from_iter(is_flag.then_some(whole));
    }
    if command
        .page()
        .is_some_and(|it| it.help.has_single_dash_names())
        && !command.takes_value(&word[..2])
    {
        return vec![whole];
    }
    let mut letters = Vec::new();
    for letter in whole.name[1..]
        .chars()
        .take_while(char::is_ascii_alphabetic)
    {
        let name = format!("-{letter}");
        let takes_value = command.takes_value(&name);
        letters.push(Flag {
            name,
            has_equals: false,
            ..whole.clone()
        });
        if takes_value {
            break;
        }
    }
    // With several unknown letters it is a value or a word, and only the first letter is a flag.
    if letters
        .iter()
        .filter(|it| !command.inherits(&it.name))
        .count()
        > 1
    {
        letters.truncate(1);
        letters.retain(|it| command.inherits(&it.name));
    }
    letters
}
