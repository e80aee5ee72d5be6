//! Prints what docanary reads in each file, as one line of JSON: its sentences and warnings.
//! `ci/formats.sh` compares that with what each format's own tool shows.

use std::path::Path;

use docanary::doc::{Block, Document};
use docanary::extract::Extractor;
use serde_json::json;

fn main() -> docanary::error::Result<()> {
    for name in std::env::args().skip(1) {
        let document = Document::read(Path::new(&name), &name)?;
        let of = |block: &Block| {
            Vec::from_iter(
                Extractor::V1
                    .sentences(block)
                    .into_iter()
                    .map(|it| block.text[it].to_owned()),
            )
        };
        let page = json!({
            "name": name,
            "sentences": Vec::from_iter(document.blocks.iter().flat_map(of)),
            "warnings": Vec::from_iter(document.warnings.iter().map(ToString::to_string)),
        });
        println!("{page}");
    }
    Ok(())
}
