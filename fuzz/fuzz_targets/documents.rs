//! Any bytes, in each format, are refused or read with sound spans, escapes and HTML.
#![no_main]

use docanary::doc::{Document, Format, Kind, escape, normalise, render};

#[path = "../../harness/src/doc/tests/soundness.rs"]
mod soundness;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    use Format::{Asciidoc, Json, Man, Markdown, Mdx, Plain, Rst, Yaml};
    for format in [Markdown, Mdx, Rst, Asciidoc, Man, Json, Yaml, Plain] {
        if let Ok(document) = Document::new("fuzz", bytes, format) {
            soundness::assert_sound(&document);
        }
    }
});
