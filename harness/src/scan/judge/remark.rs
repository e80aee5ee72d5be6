//! Judges a flag that stands alone in a sentence. A probe cannot tell whose flag it is, so one
//! that the help lacks is probed only if the text gives it to a subject.

use super::{Command, Judge, known};
use crate::doc::{Block, Style};
use crate::receipt::Status;
use crate::scan::finding::{Outcome, Verdict};
use crate::scan::flag;
use crate::scan::reading::Remark;
use crate::scan::wording::{self, Words};

/// The words just before a flag by which a sentence offers it to its reader.
const OFFERS: &str = "use|using|pass|passing|add|adding|specify|specifying|set|setting|give|provide|\
    supply|accepts|takes|supports|option|flag|run with|it with|enabled with|disabled with";
/// The words just after one that do the same.
const NOUNS: &str = "option|flag|switch|argument|parameter";

impl<'a> Judge<'a> {
    pub(super) fn remark(&self, remark: &Remark) -> Vec<Verdict> {
        let block = &self.reading.document.blocks[remark.block];
        let (flag, sentence) = (&remark.flag, &block.text[remark.sentence.clone()]);
        let named = remark.follows.map(|it| Command::root(&self.programs[it]));
        let home = named.or_else(|| self.home(block.section));
        if let Some(owner) = self.owner(&flag.name, home.as_ref()) {
            let mut verdicts = known(&owner, flag, remark.default.as_ref());
            if let Some(default) = verdicts
                .last_mut()
                .filter(|it| it.outcome.status == Status::Fail)
            {
                let doubt = (self.withdrawal(block, sentence))
                    .or_else(|| self.reading.other_program(sentence))
                    .or_else(|| self.other_default(&flag.name, remark.default.as_ref()?));
                default.outcome = doubt.map_or(default.outcome.clone(), Outcome::not_run);
            }
            return verdicts;
        }
        let is_real =
            |it: &String| !flag::is_universal(it) && self.owner(it, home.as_ref()).is_some();
        let is_paired = remark.partners.iter().any(is_real);
        let is_given = remark.follows.is_some();
        let is_flag = flag.is_long() || flag.name.len() == 2 && (is_paired || is_given);
        let is_theirs = self.reading.other_flags.contains(&flag.name) && !is_given;
        if !is_flag || is_theirs || flag::is_placeholder(&flag.name) {
            return Vec::new();
        }
        let commands = match &home {
            Some(home) if !home.has_subcommands() => Vec::from_iter(home.and_above()),
            _ => Vec::from_iter(self.commands()),
        };
        let doubt = (self.withdrawal(block, sentence))
            .or_else(|| self.condition(&flag.name))
            .or_else(|| self.other_manual())
            .or_else(|| self.unread_commands())
            .or_else(|| {
                if is_given {
                    None
                } else {
                    self.other_owner(remark, &commands, is_paired)
                }
            });
        let outcome =
            doubt.map_or_else(|| self.confirm(&commands, flag, sentence), Outcome::not_run);
        vec![commands[0].on_flag(flag, outcome)]
    }

    fn withdrawal(&self, block: &Block, sentence: &str) -> Option<String> {
        let reading = self.reading;
        let lead_in = block
            .lead_in
            .map_or("", |it| &reading.document.blocks[it].text);
        (reading.words(sentence).sentence_withdrawal())
            .or_else(|| reading.section_withdrawal(block.section))
            .or_else(|| {
                // A sentence that names no flag may say more of this one.
                let mut plain = nearby(block, sentence)
                    .split(". ")
                    .filter(|it| flag::all(it).is_empty());
                plain.find_map(|it| reading.words(it).withdrawal())
            })
            .or_else(|| reading.words(lead_in).lead_in_withdrawal())
    }

    /// Why the flag may not be one of `commands`'. The weaker the sign that it is, the wider the
    /// text that must be free of other programs.
    fn other_owner(
        &self,
        remark: &Remark,
        commands: &[Command<'a>],
        is_paired: bool,
    ) -> Option<String> {
        let (reading, name) = (self.reading, &remark.flag.name);
        let block = &reading.document.blocks[remark.block];
        let sentence = &block.text[remark.sentence.clone()];
        // The short and the long name of one option are one program's, under any heading.
        let is_alias = is_paired
            && remark
                .partners
                .iter()
                .any(|it| (it.len() == 2) != (name.len() == 2));
        let topic = || reading.other_topic(block.section).filter(|_| !is_alias);
        if let Some(other) = reading.other_program(sentence).or_else(topic) {
            return Some(other);
        }
        let at = sentence.find(name).unwrap_or(sentence.len());
        if let Some(other) = reading.words(&sentence[..at]).comparison() {
            return Some(other);
        }
        let is_ours = |word: &str| {
            commands
                .iter()
                .any(|it| it.path.iter().any(|it| it == word))
        };
        if let Some(program) = remark.after_name.as_deref().filter(|it| !is_ours(it)) {
            return Some(wording::other(program));
        }
        let real = Vec::from_iter(commands.iter().flat_map(Command::flags));
        let nearest = flag::nearest(name, real.iter().map(String::as_str));
        if is_paired || nearest.is_some_and(|(_, is_near)| is_near) {
            return None;
        }
        let around = nearby(block, sentence);
        if let Some(other) = reading
            .other_program(around)
            .or_else(|| reading.words(sentence).comparison())
        {
            return Some(other);
        }
        let in_section = self.remarked.get(&block.section).into_iter().flatten();
        let others = in_section
            .filter(|it| *it != name && !flag::is_universal(it))
            .take(50);
        let (ours, theirs): (Vec<&&str>, Vec<_>) =
            others.partition(|it| real.iter().any(|real| real == **it));
        if theirs.len() > ours.len() {
            return Some("the help lacks most of this section's flags".to_owned());
        }
        if self.successor(commands, sentence).is_some() {
            return None;
        }
        if let Some(name) = self.proper_name(block, remark) {
            return Some(wording::other(name));
        }
        let is_offered = remark.is_marked && is_offered(sentence, name);
        (!is_offered).then(|| "the sentence does not say whose flag it is".to_owned())
    }

    /// A word of the remark's sentence that may name a program: a link, a lone word of code, or
    /// one with a capital.
    fn proper_name<'b>(&self, block: &'b Block, remark: &Remark) -> Option<&'b str> {
        let sentence = &remark.sentence;
        let marked = block.styles.iter().filter(|(style, span)| {
            let text = &block.text[span.clone()];
            let is_word =
                text.starts_with(char::is_alphabetic) && !text.contains(['.', '/', '=', '_']);
            sentence.contains(&span.start)
                && (*style == Style::Link || *style == Style::Code && is_word)
        });
        let later = block.text[sentence.clone()].split(' ').skip(1);
        let capitalised = later
            .filter(|it| it.starts_with(char::is_uppercase) && it.contains(char::is_lowercase));
        let mut names = marked
            .map(|(_, span)| &block.text[span.clone()])
            .chain(capitalised);
        names.find(|it| {
            self.reading
                .words(it)
                .iter()
                .any(|it| !wording::is_common(it))
        })
    }
}

/// A sentence's paragraph, or the sentence alone if the paragraph is too long to be about one thing.
fn nearby<'b>(block: &'b Block, sentence: &'b str) -> &'b str {
    if block.text.len() < 2000 {
        &block.text
    } else {
        sentence
    }
}

/// Whether a sentence offers a flag, as "pass `--x`", "With `--x`," and "the `--x` option" do, and
/// "a rebase with `--x`" and "the `--x` option of make" do not.
fn is_offered(sentence: &str, name: &str) -> bool {
    let (before, after) = sentence.split_once(name).unwrap_or_default();
    let (before, after) = (Words::of(before), Words::of(after));
    let mut before = Vec::from_iter(before.iter());
    before.pop_if(|it| ["the", "a"].contains(it));
    let after = Vec::from_iter(after.iter().take(2));
    let is_owned =
        before.last() == Some(&"s") || after.get(1).is_some_and(|it| ["of", "from"].contains(it));
    let opening = format!(" {}", before.join(" "));
    let is_urged = OFFERS
        .split('|')
        .any(|it| opening.ends_with(&format!(" {it}")));
    let is_called = after
        .first()
        .is_some_and(|word| NOUNS.split('|').any(|it| it == *word));
    !is_owned && (is_urged || is_called || before.is_empty() || before == ["with"])
}
