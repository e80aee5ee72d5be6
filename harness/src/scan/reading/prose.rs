//! Reads sentences: the commands in their code spans, and the flags that stand alone.

use std::ops::Range;

use super::command::subject_named;
use super::rows::placed;
use super::{Reading, Remark, Setting};
use crate::doc::{Block, Style};
use crate::extract::Extractor;
use crate::rules::Rules;
use crate::scan::defaults;
use crate::scan::flag::{self, Flag};

impl<'a> Reading<'a> {
    /// `taken` says how much of each block's start has been read as a row.
    pub(super) fn read_prose(&mut self, taken: &[usize]) {
        for (nth, block) in self.document.blocks.iter().enumerate() {
            let text = &block.text;
            if !text.contains('-') && !self.subjects.iter().any(|it| text.contains(it)) {
                continue;
            }
            let sentences = Extractor::default_for(Rules::NEWEST).sentences(block);
            let mut is_read = vec![false; text.len()];
            is_read[..taken.get(nth).copied().unwrap_or(0)].fill(true);
            for span in command_spans(block) {
                let at = sentences.partition_point(|it| it.end <= span.start);
                let sentence = sentences.get(at).map_or("", |it| &text[it.clone()]);
                let locate =
                    |it: Range<usize>| block.span(span.start + it.start..span.start + it.end);
                let setting = Setting::Sentence(sentence);
                if !is_read[span.start] {
                    self.read_command(&text[span.clone()], &locate, block.section, &setting);
                    is_read[span].fill(true);
                }
            }
            let (code, strong) = (block.styled(Style::Code), block.styled(Style::Strong));
            let is_marked = Vec::from_iter(
                code.iter()
                    .zip(strong)
                    .map(|(code, strong)| *code || strong),
            );
            for sentence in sentences {
                self.read_sentence(nth, sentence, &is_read, &is_marked);
            }
        }
    }

    fn read_sentence(
        &mut self,
        nth: usize,
        sentence: Range<usize>,
        is_read: &[bool],
        is_marked: &[bool],
    ) {
        let block = &self.document.blocks[nth];
        let text = &block.text[sentence.clone()];
        let mut flags = flag::all(text);
        let named = flags.len();
        flags.retain(|it| !is_read[sentence.start + it.span.start]);
        for group in flags.chunk_by(|one, next| flag::are_paired(text, one, next)) {
            let before = text[..group[0].span.start].split_whitespace().next_back();
            let name = before.filter(|word| {
                let at = word.as_ptr().addr() - block.text.as_ptr().addr();
                let is_opened = word.starts_with(['"', '\'']);
                (is_opened || is_marked[at])
                    && word.ends_with(|it: char| it.is_alphanumeric() || it == ')')
            });
            let is_alone = group.len() == named && !is_read[0];
            let default = is_alone
                .then(|| defaults::in_sentence(text, group))
                .flatten();
            for (at, flag) in group.iter().enumerate() {
                let near = &group[at.saturating_sub(2)..group.len().min(at + 3)];
                let others = near.iter().filter(|it| it.name != flag.name);
                let span = sentence.start + flag.span.start..sentence.start + flag.span.end;
                self.remarks.push(Remark {
                    partners: others.map(|it| it.name.clone()).collect(),
                    block: nth,
                    sentence: sentence.clone(),
                    is_marked: is_marked[span.start],
                    follows: before.and_then(|it| subject_named(it, self.subjects)),
                    after_name: name.map(|it| it.trim_start_matches(['"', '\'']).to_owned()),
                    default: default
                        .clone()
                        .filter(|_| flag.is_long() || group.len() == 1),
                    flag: placed(
                        block,
                        Flag {
                            span,
                            ..flag.clone()
                        },
                    ),
                });
            }
        }
    }
}

/// The ranges of a block that may be commands: code of several words that opens with no flag, and
/// bold text that opens with a prompt, as in a man page. Prompts are left out.
fn command_spans(block: &Block) -> Vec<Range<usize>> {
    let marked = block.styles.iter().filter_map(|(style, span)| {
        let text = &block.text[span.clone()];
        let command = text.strip_prefix("$ ");
        let command = command.or((*style == Style::Code).then_some(text))?;
        let is_command = command.contains(' ') && !command.starts_with(['-', '[', '(', '"', '\'']);
        is_command.then(|| span.end - command.len()..span.end)
    });
    marked.collect()
}
