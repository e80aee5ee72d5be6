//! Puts the errors of the YAML parser and of serde into a user's words, with the next move.

use super::events::Malformed;
use super::outline::Node;
use crate::error::Problem;
use crate::text::Lines;

/// A problem that has an offset, and no file or line yet.
pub(super) struct Fault {
    offset: usize,
    message: String,
    help: Option<String>,
    /// What was being read, and where that began.
    context: Option<(String, usize)>,
}

impl Fault {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
            help: None,
            context: None,
        }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub fn locate(self, name: &str, text: &str) -> Problem {
        let lines = Lines::of(text);
        let line = lines.at(self.offset);
        // The parser often notices only on the next line.
        let mut near = text.lines().zip(1..=line).skip(line.saturating_sub(2));
        let pasted = near.find_map(|(written, line)| {
            if line == 1 && written.starts_with("```") {
                return Some("remove the ``` lines that were copied with it".to_owned());
            }
            let space = false_space(written)? as u32;
            Some(format!(
                "line {line} has U+{space:04X} where YAML needs a plain space"
            ))
        });
        let message = match self.context {
            Some((doing, from)) if lines.at(from) != line => {
                format!("{} {doing} from line {}", self.message, lines.at(from))
            }
            _ => self.message,
        };
        Problem {
            help: pasted.or(self.help),
            ..Problem::new(message).at(name, line)
        }
    }
}

/// A no-break or wide space, as web pages and CJK keyboards give, before or after a line's key.
fn false_space(line: &str) -> Option<char> {
    let key = line.trim_start_matches([' ', '-']);
    let value = key.split_once(':').map_or("", |(_, value)| value);
    let mut firsts = [key, value]
        .into_iter()
        .filter_map(|part| part.chars().next());
    firsts.find(|first| first.is_whitespace() && !first.is_ascii())
}

pub(super) const QUOTE_IT: &str =
    "text that holds `: ` or begins with punctuation must be in quotes, whole";

/// Part of the parser's message, and the slip that most often lies behind it.
const SYNTAX_HELP: [(&str, &str); 7] = [
    ("tab character", "indent with spaces"),
    (
        "cannot start any token",
        "indent with spaces, not tabs, and put text that begins with ` or @ or % in quotes",
    ),
    ("mapping values are not allowed", QUOTE_IT),
    (
        "did not find expected key",
        "check the indentation; text that begins with a quote, `[` or `{` must be in quotes, whole",
    ),
    (
        "unknown escape",
        "use single quotes, or write `\\\\` for a backslash",
    ),
    ("unexpected end of stream", "close the quote"),
    (
        "did not find expected ','",
        "close the bracket, or put text that holds `,[]{}` in quotes",
    ),
];

impl From<Malformed> for Fault {
    fn from(malformed: Malformed) -> Self {
        let hint = SYNTAX_HELP
            .iter()
            .find(|(sign, _)| malformed.problem.contains(sign));
        Self {
            offset: malformed.offset,
            message: format!("invalid YAML: {}", malformed.problem),
            help: hint.map(|(_, help)| (*help).to_owned()),
            context: malformed.context,
        }
    }
}

/// Explains why well-formed YAML does not fit a type.
pub(super) fn misfit(error: &serde_yaml::Error, root: &Node) -> Fault {
    let mut message = error.to_string();
    let mut offset = root.offset;
    if let Some(at) = error.location() {
        offset = at.index();
        let suffix = format!(" at line {} column {}", at.line(), at.column());
        message.truncate(message.strip_suffix(&suffix).unwrap_or(&message).len());
    }
    if let Some((key, known)) = unknown(&message, "unknown field `") {
        // Where serde buffers a map, it points at the map and not at the key.
        let offset = root.find_key(key, offset).unwrap_or(offset);
        return Fault::new(offset, format!("unknown key `{key}`"))
            .help(suggest(key, &known, "keys"));
    }
    if let Some((value, known)) = unknown(&message, "unknown variant `") {
        let help = suggest(value, &known, "values");
        return Fault::new(offset, format!("unknown value `{value}`")).help(help);
    }
    let message = message
        .replace("missing field", "missing key")
        .replace("invalid type: sequence", "found a list")
        .replace("invalid type: map", "found a map")
        .replace("invalid type: unit value", "found nothing")
        .replace("invalid type: ", "found the ")
        .replace("expected a sequence", "expected a list")
        .replace("expected struct ", "expected the keys of ");
    let help = match message.rsplit_once("found ") {
        Some((_, "a map, expected a string")) => Some(QUOTE_IT),
        Some((_, rest)) if rest.ends_with("expected a list") => {
            Some("write a list as `[one, two]`, or one `- item` to a line")
        }
        _ => None,
    };
    Fault {
        help: help.map(str::to_owned),
        ..Fault::new(offset, message)
    }
}

/// The word that serde did not know, and those that it lists in its place.
fn unknown<'a>(message: &'a str, lead: &str) -> Option<(&'a str, Vec<&'a str>)> {
    let (_, rest) = message.split_once(lead)?;
    let split = rest
        .rsplit_once("`, expected")
        .or_else(|| rest.rsplit_once('`'));
    let (word, known) = split?;
    Some((word, known.split('`').skip(1).step_by(2).collect()))
}

pub(super) fn suggest(word: &str, known: &[&str], plural: &str) -> String {
    match did_you_mean(word, known.iter().copied()) {
        Some(question) => question,
        None if word == "<<" => "merge keys are not supported: write the keys out".to_owned(),
        None if known.is_empty() => "remove it".to_owned(),
        None => format!("the {plural} here are `{}`", known.join("`, `")),
    }
}

pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, known).map(|meant| format!("did you mean `{meant}`?"))
}

/// The candidate that `word` is most likely a slip for.
pub(super) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let fold = |text: &str| text.to_lowercase().replace(['_', ' '], "-");
    let word = fold(word);
    let length = word.chars().count();
    let slips = (length / 2).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= slips)
        .map(|candidate| (strsim::osa_distance(&word, &fold(candidate)), candidate))
        .filter(|(distance, _)| *distance <= slips)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}
