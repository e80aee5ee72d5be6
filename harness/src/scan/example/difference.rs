//! Tells a real difference between shown and printed output from one that proves nothing.

use std::sync::LazyLock;

use regex::Regex;

use super::needs::Step;
use crate::doc::output_matches;
use crate::scan::runner::Output;
use crate::scan::wording::Words;

/// Dates, times, durations, versions, ids and the author's paths.
static VOLATILE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) \d{4}-\d\d-\d\d | \d\d?:\d\d | \b\d+\.\d+\.\d+ | \b(19|20)\d\d\b | \b\d{10,13}\b
        | \d\s?(ms|µs|ns|s|secs?|seconds)\b | \bago\b | \b[0-9a-f]{8}-[0-9a-f]{4} | \b0x[0-9a-f]{8}
        | /(home|Users|tmp|var|usr|opt)/ | [A-Z]:\\ | ~/ | \$SANDBOX";
    Regex::new(pattern).expect("the pattern is valid")
});
/// What a writer puts in place of output.
static STAND_IN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?m)\.\.\.|…|\bsnip\b|\betc\b|\b[xX]{3}|<[\w -]+>|(^|\s)(#|//|<-+|=>) |^\s*[(\[][a-z ]+[)\]]$";
    Regex::new(pattern).expect("the pattern is valid")
});
const TROUBLE: &str = "error*|warn*|fail*|cannot|can t|could not|couldn t|unable|no such|not found|\
    no|nothing|none|empty|missing|usage|traceback|denied|skip*";

/// Whether a command printed what is shown. Documents turn tabs into spaces, indent output and
/// wrap it, so white space counts only as a separator.
pub fn matches(shown: &[String], printed: &str) -> bool {
    let shown_words = shown.iter().flat_map(|it| it.split_whitespace());
    output_matches(shown, printed) || shown_words.eq(printed.split_whitespace())
}

/// Why it proves nothing that `output` is not what `step` shows.
pub fn doubt(step: &Step, output: &Output) -> Option<String> {
    let (shown, printed) = (step.shown().join("\n"), output.text.trim());
    let complaint = printed
        .lines()
        .find(|it| it.to_lowercase().starts_with("error"));
    let complaint = complaint
        .or(printed.lines().next_back())
        .unwrap_or_default();
    let (said, told) = (Words::of(printed), Words::of(&shown));
    let is_news = |phrase: &&str| said.has(phrase) && !told.has(phrase);
    let is_fresh = |text: &str| {
        let found = VOLATILE.find_iter(text);
        found
            .map(|it| it.as_str())
            .any(|it| !step.command.script.contains(it))
    };
    let why = match output.code {
        None => "it did not end in time".to_owned(),
        Some(code @ 1..) => format!(
            "it may need a file or a setting, since it exits {code}: {}",
            complaint.trim()
        ),
        _ if printed.is_empty() => "it prints nothing here, so it may need input".to_owned(),
        _ if TROUBLE.split('|').any(|it| is_news(&it)) => {
            format!("it may need a file or a setting: {}", complaint.trim())
        }
        _ if step
            .words
            .iter()
            .any(|it| it.contains("version") || it == "-V") =>
        {
            "it prints a version".to_owned()
        }
        _ if is_fresh(&shown) || is_fresh(printed) => {
            "its output has a time, a version or a path".to_owned()
        }
        _ if STAND_IN
            .find_iter(&shown)
            .any(|it| !printed.contains(it.as_str().trim())) =>
        {
            "what is shown is abridged or annotated".to_owned()
        }
        _ if is_among(&shown, printed) || is_among(printed, &shown) => {
            "what is shown differs only by whole lines, their order or their spacing".to_owned()
        }
        _ if !step.is_fed
            && step.words.iter().any(|it| is_file_name(it))
            && !is_alike(&shown, printed, 0.8) =>
        {
            "it may need a file that it names".to_owned()
        }
        _ if !step.is_fed && !is_alike(&shown, printed, 0.5) && !echoes(step, &shown, printed) => {
            "it prints something unrelated, so it may need a file or a setting".to_owned()
        }
        _ => return None,
    };
    Some(why)
}

/// Whether each line of `part` is a line of `whole`, apart from white space.
fn is_among(part: &str, whole: &str) -> bool {
    let squeezed = |line: &str| line.replace(char::is_whitespace, "");
    let lines = std::collections::HashSet::<_>::from_iter(whole.lines().map(squeezed));
    squeezed(part) == squeezed(whole)
        || part
            .lines()
            .map(squeezed)
            .all(|it| it.is_empty() || lines.contains(&it))
}

/// Two single words are alike, as two results of one sum are.
fn is_alike(one: &str, other: &str, least: f64) -> bool {
    let is_one_word = |it: &str| !it.trim().contains(char::is_whitespace);
    least < 0.8 && is_one_word(one) && is_one_word(other)
        || strsim::sorensen_dice(one, other) >= least
}

/// Whether both outputs repeat an operand, and so are made from the command line.
fn echoes(step: &Step, shown: &str, printed: &str) -> bool {
    let mut operands = step
        .words
        .iter()
        .filter(|it| !it.starts_with('-') && it.len() > 2);
    operands.any(|it| shown.contains(it) && printed.contains(it))
}

fn is_file_name(word: &str) -> bool {
    let extension = word.rsplit_once('.').map(|(_, it)| it);
    word.contains(['/', '*']) || extension.is_some_and(|it| it.chars().all(char::is_alphabetic))
}
