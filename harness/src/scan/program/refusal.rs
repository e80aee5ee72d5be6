//! Asks a program whether it knows a flag or a subcommand.
//!
//! No parser's wording is assumed. The program is given a made-up name first, and a documented
//! one counts as refused only if it gets the same answer while a real one does not.

use std::sync::Arc;

use super::{Program, with};
use crate::scan::runner::Output;
use crate::scan::wording::{Words, is_refusal};

const MADE_UP_COMMAND: &str = "madeupcommand";
const MADE_UP: &str = "--madeupflag";
/// It follows the flag in question, so that a program that knows that flag still stops early.
const STOPPER: &str = "--madeupstop";
/// Stands for an argument that the program requires.
const FILLER: &str = "madeuparg";
/// What all of the above have in common.
const MARK: &str = "madeup";
const RARE_LETTERS: &str = "ZYQJKXWGBzyjkUOHE";

/// A flag to try.
#[derive(Clone, Debug)]
pub struct Probe {
    /// As it is typed, such as `--out=x` or `-abc`.
    pub word: String,
    /// The flag in it that is in question.
    pub name: String,
}

#[derive(Clone, Debug)]
pub enum Answer {
    /// With the run, and the line of it that refuses.
    Refused(Arc<Output>, String),
    Accepted(Arc<Output>),
    Unclear(String),
}

/// How a command turns a made-up flag down.
pub struct Refusal {
    /// The words after the flag.
    tail: Vec<String>,
    form: Form,
}

enum Form {
    /// In a line that names the flag, and has these words besides.
    Naming(Vec<String>),
    /// With this output, whatever the flag.
    Fixed(Arc<Output>),
}

impl Form {
    /// The line by which `output` refuses `name` in this form.
    fn refuses(&self, output: &Output, name: &str) -> Option<String> {
        let line = match self {
            Self::Naming(words) => lines_naming(output, name).find(|line| {
                let said = stems(line);
                words.iter().all(|word| said.contains(word))
            }),
            Self::Fixed(same) if (&same.text, same.code) == (&output.text, output.code) => {
                let mut lines = output.text.lines().filter(|it| !it.trim().is_empty());
                lines.clone().find(|it| is_refusal(it)).or(lines.next())
            }
            Self::Fixed(_) => None,
        };
        Some(
            line?
                .trim_matches(|it: char| it.is_whitespace() || it == '│')
                .to_owned(),
        )
    }
}

impl Program<'_> {
    /// Whether the command at `path` knows a flag.
    pub fn probe(&self, path: &[String], probe: &Probe) -> Answer {
        if let Some(why) = self.runner.unconfined() {
            return Answer::Unclear(why);
        }
        let title = self.title(path);
        let Some(refusal) = self.refusal(path, probe.name.len() == 2) else {
            return Answer::Unclear(format!("`{title}` does not refuse a made-up flag"));
        };
        let attempt = |words: &[&str]| self.run([with(path, words), refusal.tail.clone()].concat());
        let output = attempt(&[&probe.word]);
        let Some(line) = refusal.form.refuses(&output, &probe.name) else {
            return match accepts(&refusal.form, &output, &probe.name) {
                true => Answer::Accepted(output),
                false => {
                    Answer::Unclear(format!("`{}` neither takes nor refuses it", output.command))
                }
            };
        };
        let refuses = |words: &[&str], name| refusal.form.refuses(&attempt(words), name).is_some();
        let with_value = |word: &str| attempt(&[word, "1"]).text.clone();
        if matches!(refusal.form, Form::Fixed(_)) && with_value(&probe.word) != with_value(MADE_UP)
        {
            return Answer::Unclear(format!("`{title}` may take it with a value"));
        }
        let real = self.real_flags(path);
        if !real.is_empty() && real.iter().all(|it| refuses(&[it], it)) {
            return Answer::Unclear(format!("`{title}` refuses the flags of its own help too"));
        }
        // The flag alone is the proof that a reader can best repeat.
        let alone = self.run(with(path, &[&probe.word]));
        match refusal.form.refuses(&alone, &probe.name) {
            Some(line) => Answer::Refused(alone, line),
            None => Answer::Refused(output, line),
        }
    }

    /// Whether the flag is still refused as the word at `at` of a documented command line.
    pub fn probe_among(
        &self,
        path: &[String],
        mut words: Vec<String>,
        at: usize,
        probe: &Probe,
    ) -> Answer {
        let Some(refusal) = self.refusal(path, probe.name.len() == 2) else {
            return Answer::Unclear(String::new());
        };
        words.insert(at + 1, STOPPER.to_owned());
        let output = self.run(words);
        match refusal.form.refuses(&output, &probe.name) {
            Some(line) => Answer::Refused(output, line),
            None if accepts(&refusal.form, &output, &probe.name) => Answer::Accepted(output),
            None => Answer::Unclear(String::new()),
        }
    }

    /// Whether the command at `path` knows a subcommand that its help does not list.
    pub fn probe_subcommand(&self, path: &[String], name: &str) -> Answer {
        if let Some(why) = self.runner.unconfined() {
            return Answer::Unclear(why);
        }
        let (title, control) = (self.title(path), self.run(with(path, &[MADE_UP_COMMAND])));
        // "No such file" would show that the word is an argument, and no subcommand.
        let is_of_commands = |line: &&str| {
            is_refusal(line)
                && !Words::of(line).has("file|directory|path")
                && Words::of(line).has("command*|subcommand*|choice|action|argument*|verb")
        };
        let form = match lines_naming(&control, MADE_UP_COMMAND).find(is_of_commands) {
            Some(line) => Form::Naming(stems(line)),
            None if is_fixed(&control) && self.lists_commands_that_differ(path, &control) => {
                Form::Fixed(control.clone())
            }
            None => {
                return Answer::Unclear(format!("`{title}` does not refuse a made-up subcommand"));
            }
        };
        let output = self.run(with(path, &[name]));
        match form.refuses(&output, name) {
            Some(line) => Answer::Refused(output, line),
            None if output.code == Some(0) => Answer::Accepted(output),
            None => Answer::Unclear(format!("`{}` neither takes nor refuses it", output.command)),
        }
    }

    /// Whether `control` complains of the command, and a listed subcommand gets another answer.
    fn lists_commands_that_differ(&self, path: &[String], control: &Output) -> bool {
        let complains = |line: &str| is_refusal(line) && Words::of(line).has("command|subcommand");
        let page = self.page(path);
        let mut listed = page.iter().flat_map(|it| &it.help.subcommands).take(2);
        control.text.lines().any(complains)
            && listed.any(|it| self.run(with(path, &[&it.name])).text != control.text)
    }

    /// A few flags of the help that do not end the program before it has read the others.
    fn real_flags(&self, path: &[String]) -> Vec<String> {
        let page = self.page(path);
        let rows = page.iter().flat_map(|it| &it.help.rows);
        let names = rows.filter_map(|row| Some(&row.flags.last()?.name));
        let ends_early = |it: &str| it.contains("help") || it.contains("version") || it == "-h";
        names
            .filter(|it| !ends_early(it))
            .take(3)
            .cloned()
            .collect()
    }

    fn refusal(&self, path: &[String], is_short: bool) -> Option<Arc<Refusal>> {
        self.refusals.get((path.to_vec(), is_short), || {
            if !is_short {
                return self.learn(path, MADE_UP);
            }
            let pages = Vec::from_iter((0..=path.len()).filter_map(|end| self.page(&path[..end])));
            let letters = RARE_LETTERS.chars().map(|it| format!("-{it}"));
            let unused =
                letters.filter(|it| !pages.iter().any(|page| page.help.mentioned.contains(it)));
            // The first letter may be a hidden flag.
            unused.take(2).find_map(|it| self.learn(path, &it))
        })
    }

    /// Tries a made-up flag. A parser may ask for its required arguments before it looks at flags.
    fn learn(&self, path: &[String], made_up: &str) -> Option<Arc<Refusal>> {
        let page = self.page(path);
        let subcommand = page.as_ref().and_then(|it| it.help.subcommands.first());
        let filler = |count| with(&[], &[FILLER; 3][..count]);
        let mut tails = vec![filler(0), filler(1), filler(2), filler(3)];
        if let Some(subcommand) = subcommand {
            tails = Vec::from_iter(
                (0..3).map(|it| [vec![subcommand.name.clone()], filler(it)].concat()),
            );
            tails.insert(0, Vec::new());
        }
        let mut required = Vec::new();
        for tail in tails {
            let mut tail = [with(&required, &[STOPPER]), tail].concat();
            let mut output = self.run([with(path, &[made_up]), tail.clone()].concat());
            if required.is_empty() {
                required = required_flags(&output);
                tail.splice(..0, required.clone());
                output = self.run([with(path, &[made_up]), tail.clone()].concat());
            }
            let code = output.code?;
            let is_objection = |line: &&str| code != 0 || is_refusal(line);
            let mut lines = lines_naming(&output, made_up).filter(is_objection);
            let line = lines.clone().find(|it| is_refusal(it)).or(lines.next());
            if let Some(line) = line {
                let letter = made_up.trim_start_matches('-').to_lowercase();
                let mut words = stems(line);
                words.retain(|it| *it != letter);
                let form = Form::Naming(words.clone());
                return (!words.is_empty()).then(|| Arc::new(Refusal { tail, form }));
            }
            if code == 0 {
                return None;
            }
        }
        let output = self.run(with(path, &[made_up]));
        let bare = self.run(path.to_vec());
        let is_telling = is_fixed(&output) && bare.code.is_some() && bare.text != output.text;
        let (tail, form) = (Vec::new(), Form::Fixed(output));
        (is_telling && !self.real_flags(path).is_empty()).then(|| Arc::new(Refusal { tail, form }))
    }
}

/// Whether a run failed with words that do not depend on the made-up name.
fn is_fixed(output: &Output) -> bool {
    output.code.is_some_and(|it| it != 0)
        && !output.text.trim().is_empty()
        && !output.text.contains(MARK)
}

/// The flags that an error asks for, each with a value.
fn required_flags(output: &Output) -> Vec<String> {
    let asks = |line: &&str| {
        !line.contains(MARK) && Words::of(line).has("error") && Words::of(line).has("required")
    };
    let flags = output
        .text
        .lines()
        .filter(asks)
        .flat_map(crate::scan::flag::all);
    flags.flat_map(|it| [it.name, "1".to_owned()]).collect()
}

/// Whether a run shows that the parser got past `name`, or wants a value for it.
fn accepts(form: &Form, output: &Output, name: &str) -> bool {
    if matches!(form, Form::Fixed(_)) {
        return output.code == Some(0);
    }
    let wants_value = |line: &str| {
        let words = Words::of(line);
        words.has("argument|value|parameter")
            && words.has("requires|required|expected|expects|missing|needs")
            && !is_refusal(line)
    };
    let mut lines = lines_naming(output, name).peekable();
    match lines.peek() {
        None => {
            // An abbreviation is answered under its full name.
            let is_abbreviation = |line: &str| line.contains(name) && wants_value(line);
            output.code == Some(0)
                || form.refuses(output, STOPPER).is_some()
                || name.starts_with("--") && output.text.lines().any(is_abbreviation)
        }
        Some(_) => {
            let got_past =
                form.refuses(output, STOPPER).is_some() && !lines.clone().any(is_refusal);
            got_past
                || lines.any(|line| wants_value(line) || line.contains(MARK) && !is_refusal(line))
        }
    }
}

/// The lines that name a flag, less any suggestion. A parser may leave out its dashes or its `no-`.
fn lines_naming<'a>(output: &'a Output, name: &'a str) -> impl Iterator<Item = &'a str> + Clone {
    let bare = name.trim_start_matches('-');
    let lines = output.text.lines().map(|line| {
        let lower = line.to_ascii_lowercase();
        let hints = [
            "did you mean",
            "possible option",
            "maybe you",
            "perhaps",
            "choose from",
            "similar",
        ];
        &line[..hints
            .iter()
            .filter_map(|it| lower.find(it))
            .min()
            .unwrap_or(line.len())]
    });
    lines.filter(move |line| {
        let mut words = line.split(|it: char| !it.is_alphanumeric() && !"-_.".contains(it));
        let is_usage = line
            .trim_start()
            .get(..6)
            .is_some_and(|it| it.eq_ignore_ascii_case("usage:"));
        let is_row = line.starts_with([' ', '\t']) && line.trim_start().starts_with(['-', '[']);
        let is_it = |word: &str| {
            let word = word.trim_end_matches('.');
            let undashed = word.trim_start_matches('-');
            // `--v` is not `-v`, though Go's parser says `-name` for `--name`.
            let has_dashes = word == name || word == undashed || bare.len() > 1;
            undashed == bare && has_dashes || Some(word) == bare.strip_prefix("no-")
        };
        !is_usage && !is_row && words.any(is_it)
    })
}

/// The words of a line that do not depend on what was refused, or on how many things were.
fn stems(line: &str) -> Vec<String> {
    let words = Words::of(line);
    let words = words
        .iter()
        .filter(|it| !it.contains(MARK) && it.chars().all(char::is_alphabetic));
    words
        .map(|it| it.trim_end_matches('s').to_owned())
        .collect()
}
