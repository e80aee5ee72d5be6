//! Turns a claims file as written into claims, or into an error with its line.

use std::collections::HashSet;

use super::file::{ClaimYaml, ClaimsYaml, ProseYaml};
use super::locate::command_key;
use super::words::fold;
use super::{
    Backing, Claim, ClaimsFile, Digest, Example, Known, Pattern, Prose, Quote, Rows, Table, Target,
    variable,
};
use crate::doc::{self, Format};
use crate::error::{Problem, Result};
use crate::yaml::{Source, route};

impl ClaimsFile {
    /// `format_of` says how the document of a name is read, since text is normalised alike.
    pub fn parse(source: &Source, format_of: impl Fn(&str) -> Format) -> Result<Self> {
        let written: ClaimsYaml = source.parse()?;
        let doc = super::doc_name(&written.doc);
        if doc.is_empty() {
            return Err(source.problem(&route!["doc"], "`doc` names no document"));
        }
        let format = format_of(&doc);
        let claim = |(index, written): (usize, &ClaimYaml)| {
            let entry = Entry {
                source,
                index,
                format,
                written,
            };
            entry.claim(&doc)
        };
        let prose = |(index, written)| prose(source, index, written, format);
        let claims = written.claims.iter().flatten().enumerate();
        let entries = written.prose.into_iter().flatten().enumerate();
        Ok(Self {
            claims: claims.map(claim).collect::<Result<_>>()?,
            prose: entries.map(prose).collect::<Result<_>>()?,
            path: source.name().to_owned(),
            doc_line: source.line_of(&route!["doc"]),
            doc,
        })
    }
}

fn prose(source: &Source, index: usize, written: ProseYaml, format: Format) -> Result<Prose> {
    let route = route!["prose", index];
    let text = |text: &str| Pattern::new(text, &[], format).map(Quote::Text);
    let quote = match written {
        ProseYaml::Text(written) => text(&written),
        ProseYaml::AsWritten => text(source.written(&route).unwrap_or_default()),
        ProseYaml::Digest(written) => digest(&written),
    };
    Ok(Prose {
        quote: quote.map_err(|why| source.problem(&route, why))?,
        line: source.line_of(&route),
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

/// One claim while it is validated.
struct Entry<'a> {
    source: &'a Source,
    index: usize,
    format: Format,
    written: &'a ClaimYaml,
}

impl Entry<'_> {
    fn problem(&self, key: &str, message: impl std::fmt::Display) -> Problem {
        let message = format!("claim `{}`: {message}", self.written.id);
        (self.source).problem(&route!["claims", self.index, key], message)
    }

    fn has(&self, key: &str) -> bool {
        let route = route!["claims", self.index, key];
        self.source.span_of(&route).is_some()
    }

    fn at_most_one(&self, keys: &[&str], help: &str) -> Result<()> {
        let mut given = keys.iter().filter(|key| self.has(key));
        let Some((one, other)) = given.next().zip(given.next()) else {
            return Ok(());
        };
        let message = format!("`{one}` and `{other}` do not go together");
        Err(self.problem(other, message).help(help))
    }

    /// Refuses keys that would otherwise be ignored.
    fn only_with(&self, needed: &str, keys: &[&str]) -> Result<()> {
        match keys.iter().find(|key| self.has(key)) {
            Some(key) if !self.has(needed) => Err(self
                .problem(key, format!("`{key}` means nothing without `{needed}`"))
                .help(format!("remove it, or add `{needed}`"))),
            _ => Ok(()),
        }
    }

    /// The text of a key that is given, which must not be blank.
    fn filled(&self, key: &str, text: Option<&str>) -> Result<Option<String>> {
        match text.map(str::trim).filter(|text| !text.is_empty()) {
            None if self.has(key) => Err(self.empty(key)),
            text => Ok(text.map(str::to_owned)),
        }
    }

    /// `known: false` must not admit a failure, nor `uncontrolled: false` turn the controls off.
    fn reason(&self, key: &str, text: Option<&str>) -> Result<Option<String>> {
        if text.is_some_and(|text| text.eq_ignore_ascii_case("false")) {
            let problem = self.problem(key, format!("`{key}` needs a reason"));
            return Err(problem.help("to turn it off, remove it"));
        }
        self.filled(key, text)
    }

    fn listed(&self, key: &str, list: &Option<Vec<String>>) -> Result<Option<Vec<String>>> {
        let is_filled = |list: &&Vec<String>| !list.is_empty() && !list.contains(&String::new());
        match list.as_ref().filter(is_filled) {
            None if self.has(key) => Err(self.empty(key)),
            list => Ok(list.cloned()),
        }
    }

    fn empty(&self, key: &str) -> Problem {
        let problem = self.problem(key, format!("`{key}` is empty"));
        problem.help("fill it in or remove it; text that begins with `#` must be in quotes")
    }

    fn claim(&self, doc: &str) -> Result<Claim> {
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
        self.only_with("text", &["values"])?;
        self.only_with("table", &["rows", "except-rows"])?;
        self.only_with("known", &["fails-at"])?;
        let of_examples = ["fixture", "setup", "needs", "subjects", "uncontrolled"];
        self.only_with("example", &of_examples)?;

        let target = self.target()?;
        let backing = self.backing()?;
        let known = self.reason("known", written.known.as_deref())?;
        if known.is_some() && !backing.is_bound() {
            let problem = self.problem("known", "`known` admits a failure, but nothing runs");
            return Err(problem.help("bind the claim with `canaries`, or remove `known`"));
        }
        let fails_at = self.filled("fails-at", written.fails_at.as_deref())?;
        let under = self.filled("under", written.under.as_deref())?;
        let heading = |text: String| {
            let unmarked = text.trim_start_matches('#').strip_prefix(' ');
            doc::normalise(unmarked.unwrap_or(&text), self.format)
        };
        Ok(Claim {
            id: id.clone(),
            doc: doc.to_owned(),
            file: self.source.name().to_owned(),
            line: self.source.line_of(&route!["claims", self.index]),
            index: self.index,
            kind: written.kind,
            target,
            under: under.map(heading),
            occurs: written.occurs.unwrap_or(1),
            backing,
            known: known.map(|reason| Known { reason, fails_at }),
        })
    }

    fn target(&self) -> Result<Target> {
        let written = self.written;
        let keys = ["text", "digest", "table", "example", "block"];
        self.at_most_one(&keys, "a claim points at one thing: make it two claims")?;
        if let Some(text) = self.filled("text", written.text.as_deref())? {
            let names = written.values.as_deref().unwrap_or_default();
            self.check_names("values", names)?;
            let pattern = Pattern::new(&text, names, self.format);
            let pattern = pattern.map_err(|why| self.problem("text", why))?;
            Ok(Target::Quote(Quote::Text(pattern)))
        } else if let Some(written) = &written.digest {
            let help = "`docanary extract --digest TEXT` prints one";
            let quote = digest(written).map_err(|why| self.problem("digest", why).help(help))?;
            Ok(Target::Quote(quote))
        } else if self.has("table") {
            self.table().map(Target::Table)
        } else if let Some(command) = self.filled("example", written.example.as_deref())? {
            let command = command.strip_prefix("$ ").unwrap_or(&command);
            Ok(Target::Example(command_key(command)))
        } else if let Some(words) = self.filled("block", written.block.as_deref())? {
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
        let columns = columns.ok_or_else(|| self.empty("table"))?;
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
        } else if let Some(reason) = self.reason("not-run", written.not_run.as_deref())? {
            Ok(Backing::NotRun(reason))
        } else if let Some(why) = self.reason("not-inspected", written.not_inspected.as_deref())? {
            Ok(Backing::NotInspected(why))
        } else if self.has("example") {
            Ok(Backing::Example(Example {
                fixture: self.filled("fixture", written.fixture.as_deref())?,
                setup: written.setup.clone().unwrap_or_default(),
                needs: written.needs.clone().unwrap_or_default(),
                subjects: written.subjects.clone(),
                uncontrolled: self.reason("uncontrolled", written.uncontrolled.as_deref())?,
            }))
        } else {
            let help = "add `canaries` or `tests`, or say why not: `not-inspected: REASON`";
            Err(self.problem("id", "nothing backs it").help(help))
        }
    }
}
