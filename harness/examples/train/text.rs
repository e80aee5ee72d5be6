//! Reads the training text: Markdown in which `§` stands before each promise.

use std::path::Path;

use docanary::doc::{Document, Format};
use docanary::error::{Context, Problem, Result};
use docanary::extract::{Extractor, Features, describe, units};
use walkdir::WalkDir;

const MARK: char = '§';

pub struct Example {
    pub features: Features,
    pub promise: bool,
}

/// Every unit of every file under `folder`, in the order of their paths.
pub fn examples(folder: &Path) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry.context("listing the training text")?.into_path();
        if Format::of(&path) == Format::Markdown {
            let name = path.display().to_string();
            let marked = std::fs::read_to_string(&path).context(&name)?;
            examples.extend(labelled(&name, &marked)?);
        }
    }
    Ok(examples)
}

fn labelled(name: &str, marked: &str) -> Result<Vec<Example>> {
    let document = Document::new(name, marked.replace(MARK, "").as_bytes(), Format::Markdown)?;
    let units = units(&document, Extractor::NEWEST);
    let mut promises = vec![false; units.len()];
    for (earlier, (at, _)) in marked.match_indices(MARK).enumerate() {
        let at = at - earlier * MARK.len_utf8();
        let index = units.partition_point(|unit| unit.span.end <= at);
        let opens = |start| start >= at && document.line(start) == document.line(at);
        if !units.get(index).is_some_and(|unit| opens(unit.span.start)) {
            let problem = Problem::new(format!("{MARK} does not open a sentence or a row"));
            return Err(problem.at(name, document.line(at)));
        }
        promises[index] = true;
    }
    let mut examples = Vec::new();
    describe(&document, Extractor::NEWEST, |_, features| {
        let promise = promises[examples.len()];
        examples.push(Example { features, promise });
    });
    Ok(examples)
}

#[test]
fn a_mark_labels_the_unit_that_it_opens() {
    let examples = labelled("a.md", "Hello. §It stops. Bye.\n\n- §**Safe**: it asks.\n").unwrap();
    let labels: Vec<_> = examples.iter().map(|example| example.promise).collect();
    assert_eq!(labels, [false, true, false, true]);
}

#[test]
fn a_misplaced_mark_is_an_error() {
    for text in ["Hello.\n\nIt §stops.\n", "Hello.\n\n# §Title\n\nText.\n"] {
        assert_eq!(labelled("a.md", text).err().unwrap().line, Some(3));
    }
}
