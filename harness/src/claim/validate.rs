//! Turns a claims file as written into claims, or into an error with its line.

use std::collections::HashSet;

use super::code::command_key;
use super::file::{ClaimYaml, ClaimsYaml, ProseYaml};
use super::words::fold;
use super::{
    Backing, Claim, ClaimsFile, Digest, Example, Known, Pattern, Prose, Quote, Rows, Table, Target,
    variable,
};
use crate::doc::{self, Format};
use crate::error::{Problem, Result};
use crate::yaml::{Cursor, Place, Source};

impl ClaimsFile {
    /// `format_of` says how the document of a name is read, since text is normalised alike.
    pub fn parse(source: &Source, format_of: impl Fn(&str) -> Format) -> Result<Self> {
        let written: ClaimsYaml = source.parse()?;
        let top = source.cursor();
        let doc = super::doc_name(&written.doc);
        if doc.is_empty() {
            return Err(top.get("doc").problem("`doc` names no document"));
        }
        let format = format_of(&doc);
        let claims = written.claims.iter().flatten().enumerate();
        let claims = top.get("claims").each(claims, |at, (index, written)| {
            let entry = Entry {
                at,
                format,
                written,
            };
            entry.claim(&doc, index).map_err(|problem| Problem {
                message: format!("claim `{}`: {}", written.id, problem.message),
                ..problem
            })
        })?;
        let entries = written.prose.into_iter().flatten().enumerate();
        let prose = top.get("prose").each(entries, |at, (index, written)| {
            prose(at, index, written, format)
        })?;
        Ok(Self {
            claims,
            prose,
            path: source.name().to_owned(),
            doc_line: top.get("doc").place().line,
            doc,
        })
    }
}

fn prose(at: &Cursor, index: usize, written: ProseYaml, format: Format) -> Result<Prose> {
    let text = |text: &str| Pattern::new(text, &[], format).map(Quote::Text);
    let (mut beside, mut item) = (None, None);
    let quote = match written {
        ProseYaml::Text(written) => text(&written),
        ProseYaml::AsWritten => text(at.text().unwrap_or_default()),
        ProseYaml::Entry(entry) => {
            at.require_values(&[])?;
            at.at_most_one(&["text", "digest"])?;
            at.only_with("beside", &["item"])?;
            if entry.item == Some(0) {
                return Err(at.get("item").problem("items are counted from 1"));
            }
            (beside, item) = (entry.beside, entry.item);
            match (entry.text, entry.digest) {
                (Some(written), _) => text(&written),
                (None, Some(written)) => digest(&written),
                (None, None) => Err("a `prose` entry needs `text` or `digest`".to_owned()),
            }
        }
    };
    Ok(Prose {
        quote: quote.map_err(|why| at.problem(why))?,
        beside,
        item,
        line: at.place().line,
        index,
    })
}

fn digest(Digest { words, sha256 }: &Digest) -> std::result::Result<Quote, String> {
    if *words == 0 || sha256.len() != 64 || hex::decode(sha256).is_err() {
        return Err("a digest has at least one word and 64 hexadecimal digits".into());
    }
    let (words, sha256) = (*words, sha256.to_ascii_lowercase());
    Ok(Quote::Digest(Digest { words, sha256 }))
}

pub fn is_value_name(name: &str) -> bool {
    let fits = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    !name.is_empty() && name.chars().all(fits)
}

/// Keys that may stand with no value, which then means the same as leaving them out.
const MAY_BE_BLANK: [&str; 7] = [
    "values",
    "digest",
    "except-rows",
    "occurs",
    "setup",
    "needs",
    "subjects",
];

/// One claim while it is validated.
struct Entry<'a> {
    at: &'a Cursor<'a>,
    format: Format,
    written: &'a ClaimYaml,
}

impl Entry<'_> {
    fn problem(&self, key: &str, message: impl std::fmt::Display) -> Problem {
        self.at.get(key).problem(message)
    }

    fn at_most_one(&self, keys: &[&str], help: &str) -> Result<()> {
        self.at.at_most_one(keys).map_err(|it| it.help(help))
    }

    /// The text of `key`, which serde read as `text`. Blank text is refused.
    fn filled(&self, key: &str, text: &Option<String>) -> Result<Option<String>> {
        Ok(text.as_ref().and(self.at.get(key).filled()?))
    }

    /// The reason for a declared gap. It turns no check off, so any word but `false` will do.
    fn gap_reason(&self, key: &str, text: &Option<String>) -> Result<Option<String>> {
        match text {
            Some(text) if matches!(&*text.trim().to_ascii_lowercase(), "" | "false") => {
                self.at.get(key).reason()
            }
            _ => self.filled(key, text),
        }
    }

    /// The reason that `key` gives. Claims files that say just `true` have always been read.
    fn reason(&self, key: &str, text: &Option<String>) -> Result<Option<String>> {
        match text {
            Some(text) if text.trim().eq_ignore_ascii_case("true") => Ok(Some(text.clone())),
            _ => self.at.get(key).reason(),
        }
    }

    fn listed(&self, key: &str, list: &Option<Vec<String>>) -> Result<Option<Vec<String>>> {
        match list {
            Some(list) if list.is_empty() || list.contains(&String::new()) => {
                Err(self.at.get(key).empty())
            }
            _ => Ok(list.clone()),
        }
    }

    fn claim(&self, doc: &str, index: usize) -> Result<Claim> {
        self.at.require_values(&MAY_BE_BLANK)?;
        let written = self.written;
        let id = &written.id;
        let is_odd = |c: char| c.is_whitespace() || c.is_control();
        if id.is_empty() || id.starts_with('-') || id.contains(is_odd) {
            let problem = self.problem("id", "an id is one word that does not begin with `-`");
            return Err(problem.help("write it like `keeps-recent-copies`"));
        }
        if written.occurs == Some(0) {
            let problem = self.problem("occurs", "`occurs` is at least 1");
            return Err(problem.help("remove a claim whose text is gone"));
        }
        self.at.only_with("text", &["values"])?;
        self.at.only_with("table", &["rows", "except-rows"])?;
        self.at.only_with("known", &["fails-at"])?;
        self.at.only_with("canaries", &["indifferent"])?;
        let of_examples = [
            "fixture",
            "setup",
            "then",
            "exit",
            "controls",
            "needs",
            "subjects",
            "uncontrolled",
        ];
        self.at.only_with("example", &of_examples)?;

        let target = self.target()?;
        let backing = self.backing()?;
        let known = self.reason("known", &written.known)?;
        if known.is_some() && !backing.is_bound() {
            let problem = self.problem("known", "`known` admits a failure, but nothing runs");
            return Err(problem.help("bind the claim with `canaries`, or remove `known`"));
        }
        let fails_at = self.filled("fails-at", &written.fails_at)?;
        let under = self.filled("under", &written.under)?;
        let heading = |text: String| {
            let unmarked = text.trim_start_matches('#').strip_prefix(' ');
            doc::normalise(unmarked.unwrap_or(&text), self.format)
        };
        let Place { file, line } = self.at.place();
        Ok(Claim {
            id: id.clone(),
            doc: doc.to_owned(),
            file: file.to_string(),
            line,
            index,
            kind: written.kind,
            target,
            under: under.map(heading),
            occurs: written.occurs.unwrap_or(1),
            backing,
            known: known.map(|reason| Known { reason, fails_at }),
            indifferent: super::indifferent::read(self.at)?,
        })
    }

    fn target(&self) -> Result<Target> {
        let written = self.written;
        let keys = ["text", "digest", "table", "example", "block"];
        self.at_most_one(&keys, "a claim points at one thing: make it two claims")?;
        if let Some(text) = self.filled("text", &written.text)? {
            let names = written.values.as_deref().unwrap_or_default();
            self.check_names("values", names)?;
            let pattern = Pattern::new(&text, names, self.format);
            let pattern = pattern.map_err(|why| self.problem("text", why))?;
            Ok(Target::Quote(Quote::Text(pattern)))
        } else if let Some(written) = &written.digest {
            let help = "`docanary extract --digest TEXT` prints one";
            let quote = digest(written).map_err(|why| self.problem("digest", why).help(help))?;
            Ok(Target::Quote(quote))
        } else if self.at.has("table") {
            self.table().map(Target::Table)
        } else if let Some(command) = self.filled("example", &written.example)? {
            let command = command.strip_prefix("$ ").unwrap_or(&command);
            Ok(Target::Example(command_key(command)))
        } else if let Some(words) = self.filled("block", &written.block)? {
            Ok(Target::Block(fold(&words)))
        } else {
            let problem = self.problem("id", "it points at nothing in the document");
            Err(problem.help("add `text`, `digest`, `table`, `example` or `block`"))
        }
    }

    fn check_names<'n>(
        &self,
        key: &str,
        names: impl IntoIterator<Item = &'n String>,
    ) -> Result<()> {
        let mut variables = HashSet::new();
        for name in names {
            if !is_value_name(name) {
                let problem = self.problem(key, format!("`{name}` cannot name a variable"));
                return Err(problem.help(match key {
                    "table" => "write `NAME: HEADER`, the name in ASCII letters, digits and `-`",
                    _ => "use ASCII letters, digits and `-`",
                }));
            }
            if let Some(twice) = variables.replace(variable(name)) {
                return Err(self.problem(key, format!("two values would both be `${twice}`")));
            }
        }
        Ok(())
    }

    fn table(&self) -> Result<Table> {
        let written = self.written;
        let columns = written.table.as_ref().filter(|table| !table.is_empty());
        let columns = columns.ok_or_else(|| self.at.get("table").empty())?;
        self.check_names("table", columns.keys())?;
        self.at_most_one(&["rows", "except-rows"], "keep one of them")?;
        let normalise = |text: &String| doc::normalise(text, self.format);
        let rows = match self.listed("rows", &written.rows)? {
            Some(names) => Rows::Only(names.iter().map(normalise).collect()),
            None => Rows::AllExcept(
                written
                    .except_rows
                    .iter()
                    .flatten()
                    .map(normalise)
                    .collect(),
            ),
        };
        let columns = (columns.keys().cloned().zip(columns.values().map(normalise))).collect();
        Ok(Table { columns, rows })
    }

    fn backing(&self) -> Result<Backing> {
        let written = self.written;
        let keys = ["canaries", "tests", "not-run", "not-inspected"];
        self.at_most_one(&keys, "a claim has one backing: keep the one that is true")?;
        let help = "the console block is the canary; `block` hands a code block to canaries";
        self.at_most_one(&["example", "canaries", "tests"], help)?;
        for reads in ["values", "table", "block"] {
            let help = "a test cannot see what the document says: use `canaries`, or plain `text`";
            self.at_most_one(&[reads, "tests"], help)?;
        }
        if let Some(names) = self.listed("canaries", &written.canaries)? {
            let unique: indexmap::IndexSet<_> = names.into_iter().collect();
            Ok(Backing::Canaries(unique.into_iter().collect()))
        } else if let Some(names) = self.listed("tests", &written.tests)? {
            Ok(Backing::Tests(names))
        } else if let Some(reason) = self.gap_reason("not-run", &written.not_run)? {
            Ok(Backing::NotRun(reason))
        } else if let Some(why) = self.gap_reason("not-inspected", &written.not_inspected)? {
            Ok(Backing::NotInspected(why))
        } else if self.at.has("example") {
            Ok(Backing::Example(Example {
                exit: written.exit.clone(),
                fixture: self.filled("fixture", &written.fixture)?,
                needs: written.needs.clone().unwrap_or_default(),
                subjects: written.subjects.clone(),
                uncontrolled: self.reason("uncontrolled", &written.uncontrolled)?,
            }))
        } else {
            let help = "add `canaries` or `tests`, or say why not: `not-inspected: REASON`";
            Err(self.problem("id", "nothing backs it").help(help))
        }
    }
}
