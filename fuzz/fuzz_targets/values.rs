//! A claim with values, on the first line, binds only to words of the document that follows.
#![no_main]

use docanary::claim::{Accounting, ClaimsFile, Policy, State, bind};
use docanary::doc::{Document, Format, Span};
use docanary::extract::Extractor;
use docanary::rules::Rules;
use docanary::yaml::Source;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (text, source) = input.split_once('\n').unwrap_or((input, input));
    let is_used = |name: &&str| text.contains(&format!("{{{name}}}"));
    let values: Vec<_> = ["a", "b"].into_iter().filter(is_used).collect();
    let claim = serde_json::json!({"id": "c", "text": text, "values": values, "canaries": ["c"]});
    let claims = Source::new("claims", format!("{{doc: d, claims: [{claim}]}}"))
        .and_then(|yaml| ClaimsFile::parse(&yaml, |_| Format::Markdown));
    let document = Document::new("d", source.as_bytes(), Format::Markdown);
    let (Ok(claims), Ok(document)) = (claims, document) else {
        return;
    };
    let promises = Extractor::NEWEST.promises(&document);
    let policy = Policy {
        accounting: Accounting::Strict,
        promises: &promises,
        ..Policy::matching(Rules::NEWEST)
    };
    let binding = bind(&document, &[&claims], &policy);
    if let State::Found(found) = &binding.claims[0].state {
        let is_text = |span: &Span| document.source.get(span.clone()).is_some();
        assert!(found.spans.iter().all(is_text));
        for value in found.cases.iter().flat_map(|case| case.values.values()) {
            assert!(!value.is_empty() && !value.contains(' '), "{value:?}");
            assert!(found.text.contains(value), "{value:?} in {:?}", found.text);
        }
    }
});
