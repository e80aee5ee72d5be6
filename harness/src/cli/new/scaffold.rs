//! The first draft of a canary, made from what its claim's sentence says.

use std::path::Path;
use std::sync::LazyLock;

use indexmap::IndexSet;
use regex::Regex;

use crate::claim::{Claim, Found, Quote, Target};
use crate::doc::{Document, Style};
use crate::yaml::edit::scalar;

/// A kind of promise, and the steps that usually check it.
struct Recipe {
    /// A sentence is of this kind if it matches every one of these.
    signs: &'static [&'static str],
    /// `COMMAND` stands for the command that the sentence is about.
    steps: &'static str,
}

const NEVER: &str = r"never|not|no|nothing|without|cannot|\w+n't|only|offline|dry.run";

/// The first that fits is used, and the last fits every sentence.
const RECIPES: &[Recipe] = &[
    Recipe {
        signs: &[
            r"network|connect\w*|internet|offline|telemetry|analytics|phones? home|uploads?",
            NEVER,
        ],
        steps: "\
- observe: {network: {only: []}}
  during:
    - {run: COMMAND, stdout: WHAT SHOWS THAT IT DID ITS WORK}",
    },
    Recipe {
        signs: &[r"asks?|prompts?|confirm\w*"],
        steps: "\
- write: {FILE: draft}
- {start: program, run: COMMAND, tty: true}
- {await: program, stdout: THE QUESTION}
- {send: program, line: 'n'}
- {wait: program, stdout: WHAT IT SAYS WHEN IT STOPS}
- {file: FILE, is: draft}",
    },
    Recipe {
        signs: &[r"reads?|opens?|access\w*", NEVER],
        steps: "\
- write: {SECRET: hidden, FILE: draft}
- observe: {reads: {never: [SECRET], has: [FILE]}}
  during:
    - run: COMMAND",
    },
    Recipe {
        signs: &[r"writes?|creates?|dry.run", NEVER],
        steps: "\
- observe: {writes: {only: []}}
  during:
    - {run: COMMAND, stdout: WHAT SHOWS THAT IT DID ITS WORK}",
    },
    Recipe {
        signs: &[
            r"delet\w+|remov\w+|overwrit\w+|modif\w+|chang\w+|touch\w*",
            NEVER,
        ],
        steps: "\
- write: {FILE: draft}
- unchanged: [FILE]
  during:
    - {run: COMMAND, stdout: WHAT SHOWS THAT IT DID ITS WORK}",
    },
    Recipe {
        signs: &[r"listens?|serve[sd]?|server|port|endpoint|responds?|HTTP [1-5]\d\d"],
        steps: "\
- {start: server, run: COMMAND}
- {await: server, port: 8000}
- {run: 'curl -si http://127.0.0.1:8000/', stdout: WHAT IT ANSWERS}",
    },
    Recipe {
        signs: &[
            r"refus\w+|rejects?|fails?|error|invalid|non-?zero|exits?( with)?( \w+)? [1-9]\d*",
        ],
        steps: "\
- {run: COMMAND, exit: nonzero, stderr: THE MESSAGE THAT GIVES THE REASON}",
    },
    Recipe {
        signs: &[r"commits?|branch\w*|stag(es|ed)"],
        steps: "\
- run: [git init -q, git commit -q --allow-empty -m first]
- run: COMMAND
- {git: ., commits: {main: 2}, clean: true}",
    },
    Recipe {
        signs: &[r"writes?|written|creates?|saves?|stor(es|ed)|generates?"],
        steps: "\
- run: COMMAND
- {file: FILE, has: EXPECTED}",
    },
    Recipe {
        signs: &[],
        steps: "\
- {run: COMMAND, stdout: EXPECTED}",
    },
];

static FLAG: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:^|[\s(,/])(--?[A-Za-z][\w-]*)"));
/// A short name before the long one, as in `-k, --keep`. A command needs only one of the two.
static ALIAS: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:^|\s)-\w(?:,| or| ?/) ?(--)"));
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?:^|\s)(\d+(?:\.\d+)?)(?:$|[^\w.]|\.\s|\.$)"));

/// A canary that fails until its `todo` is taken away. `place` is where the claim was found.
pub fn scaffold(claim: &Claim, place: Option<(&Document, &Found)>, subjects: &[&str]) -> String {
    let sentence = claim.target.wanted();
    let option = place.and_then(|(_, found)| found.option.as_deref());
    let with_option = format!("{} {sentence}", option.unwrap_or_default());
    let with_option = ALIAS.replace_all(&with_option, " $1");
    let flags = first_groups(&FLAG, &with_option);
    let variables = claim.target.variables();

    let mut notes = vec![format!("Shows: {sentence}")];
    if let Some((document, found)) = place {
        let headings = document.heading_path(found.section).join(" > ");
        let under = (!headings.is_empty()).then(|| format!(", under {headings}"));
        let (doc, line, under) = (&claim.doc, found.line, under.unwrap_or_default());
        notes.push(format!("Said in {doc}:{line}{under}"));
    }
    if !variables.is_empty() {
        notes.push(format!("The document gives ${}.", variables.join(", $")));
    }
    if !flags.is_empty() {
        let flags = flags.join(", ");
        notes.push(format!("The checks have to fail without {flags}."));
    }
    // A digest is there because the document's words may not be copied.
    let is_digest = matches!(claim.target, Target::Quote(Quote::Digest(_)));
    if let Some(number) = first_groups(&NUMBER, &sentence)
        .first()
        .filter(|_| !is_digest)
    {
        notes.push(format!(
            "To check whatever number the document states, write {{n}} for {number} in the claim, \
             add `values: [n]`, and use $CLAIM_N here."
        ));
    }

    let spans = place.filter(|_| !is_digest).map(code_spans);
    let subjects = likeliest_first(subjects, &sentence, &claim.doc);
    let command = command(&spans.unwrap_or_default(), &flags, &subjects);
    let expected = variables.last().map(|name| scalar(&format!("${name}")));
    let steps = recipe(&sentence).steps;
    let steps = steps.replace(
        "EXPECTED",
        expected.as_deref().unwrap_or("WHAT IT SHOULD HOLD"),
    );
    let steps = steps.replace("COMMAND", &scalar(&command));

    let notes = notes.iter().map(|note| note.replace(is_line_break, " "));
    let notes = String::from_iter(notes.map(|note| format!("# {note}\n")));
    let steps = String::from_iter(steps.lines().map(|line| format!("  {line}\n")));
    format!(
        "{notes}# Steps run in an empty folder, or in a repository with `fixture: NAME`.\n\
         steps:\n  - todo: fit these steps to the sentence, and remove this one\n{steps}"
    )
}

fn recipe(sentence: &str) -> &'static Recipe {
    let has = |sign: &&str| regex(&format!(r"(?i)\b({sign})\b")).is_match(sentence);
    let fits = RECIPES.iter().find(|recipe| recipe.signs.iter().all(has));
    fits.expect("the last recipe fits every sentence")
}

/// Puts first a subject that the sentence names, and then one after which its document is named.
fn likeliest_first<'a>(subjects: &[&'a str], sentence: &str, doc: &str) -> Vec<&'a str> {
    let words = || sentence.split(|it: char| !it.is_alphanumeric() && !"-_".contains(it));
    let page = Path::new(doc).file_stem().unwrap_or_default();
    let mut sorted = subjects.to_vec();
    // The page of `tool-x` speaks of `tool` in passing, so a name within the page's own counts less.
    let is_named = |name: &str| {
        words().any(|word| word == name) && !page.to_string_lossy().contains(&format!("{name}-"))
    };
    sorted.sort_by_key(|name| (!is_named(name), page != *name));
    sorted
}

/// The sentence's own command if it quotes one, or else a subject, and then the flags that it names.
fn command(code_spans: &[&str], flags: &[&str], subjects: &[&str]) -> String {
    let runs_a_subject =
        |span: &&&str| subjects.iter().any(|it| span.split(' ').next() == Some(it));
    let quoted = code_spans.iter().find(runs_a_subject);
    let start = quoted.or(subjects.first()).unwrap_or(&"PROGRAM");
    let with_value = |flag: &&str| {
        let is_its = |span: &&&str| span.split([' ', '=']).next() == Some(flag);
        code_spans.iter().find(is_its).unwrap_or(flag).to_string()
    };
    let is_new = |flag: &&&str| !start.split([' ', '=']).any(|word| word == **flag);
    let words = flags.iter().filter(is_new).map(with_value);
    let command = Vec::from_iter([start.to_string()].into_iter().chain(words)).join(" ");
    // A placeholder such as `<FILE>` would be a redirection.
    command.replace(['<', '>'], "")
}

/// The text of the code spans in the claim's first occurrence.
fn code_spans<'a>((document, found): (&'a Document, &Found)) -> Vec<&'a str> {
    let Some(claimed) = found.spans.first() else {
        return Vec::new();
    };
    let styled = document.blocks.iter().flat_map(|block| {
        let code = block.styles.iter().filter(|(it, _)| *it == Style::Code);
        code.map(move |(_, range)| (block.span(range.clone()), &block.text[range.clone()]))
    });
    let inside = styled.filter(|(span, _)| span.start < claimed.end && claimed.start < span.end);
    inside.map(|(_, text)| text).collect()
}

/// What the pattern's group matches, each text once.
fn first_groups<'a>(pattern: &Regex, text: &'a str) -> Vec<&'a str> {
    let groups = pattern.captures_iter(text).map(|it| it.extract::<1>().1[0]);
    Vec::from_iter(groups.collect::<IndexSet<_>>())
}

/// What would end a comment in YAML, or may not stand in one.
fn is_line_break(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}
