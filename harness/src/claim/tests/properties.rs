//! Layout never changes a binding, and a changed word always does.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::doc;
use crate::yaml::edit::scalar;

fn sentence() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec("[a-z]{2,7}|[가-힣]{2,4}|[a-z]{2}['-][a-z]é", 4..12)
}

/// The ways in which a digest or text can stand for `words`.
fn claims_of(words: &[String]) -> [String; 2] {
    let text = words.join(" ") + ".";
    let Digest { words, sha256 } = Digest::of(&text);
    let digest = format!("digest: {{words: {words}, sha256: '{sha256}'}}");
    [format!("text: {}", scalar(&text)), digest]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn layout_never_changes_a_binding(
        words in sentence(),
        gaps in prop::collection::vec(select(&[" ", "   ", "\n", " \n  ", "\t", "\u{a0}"][..]), 12),
        marks in prop::collection::vec(select(&["", "*", "**", "_", "`"][..]), 12),
        (first, rest) in select(&[("", ""), ("> ", "> "), ("- ", "  "), ("1. > ", "   > ")][..]),
        line_end in select(&["\n", "\r\n"][..]),
    ) {
        let dressed = words.iter().zip(marks).zip(gaps);
        let text: String = dressed.map(|((w, mark), gap)| format!("{mark}{w}{mark}{gap}")).collect();
        let text = text.trim_end().replace('\n', &format!("\n{rest}"));
        let doc = format!("# Title\n\n{first}{text}.\n").replace('\n', line_end);
        for keys in claims_of(&words) {
            let binding = bound(&doc, Format::Markdown, &claim(&keys), Accounting::Strict);
            prop_assert!(matches!(&binding.claims[0].state, State::Found(f) if f.line == 3));
            prop_assert!(binding.unclaimed.is_empty());
        }
    }

    #[test]
    fn a_changed_word_is_always_caught(words in sentence(), at: Index, change in 0..8) {
        let (mut changed, at) = (words.clone(), at.index(words.len()));
        match change {
            0 => drop(changed.remove(at)),
            1 => changed.insert(at, "Not".into()),
            2 => changed[at].insert_str(0, "Un"),
            3 => changed[at].push('S'),
            4 => changed[at].push('2'),
            5 => changed[at].insert(0, '$'),
            6 => changed[at] = format!("~~{}~~", words[at]),
            _ => changed[at] = "Other".into(),
        }
        for keys in claims_of(&words) {
            let doc = changed.join(" ") + ".";
            let binding = bound(&doc, Format::Markdown, &claim(&keys), Accounting::Promises);
            match &binding.claims[0].state {
                State::Found(_) => prop_assert!(["Not", "$"].contains(&&*binding.unclaimed[0].text)),
                State::Stale(stale) => {
                    let now = doc::normalise(&doc, Format::Markdown);
                    prop_assert!(stale.nearest.iter().all(|nearest| nearest.text == now));
                }
                State::Lapsed(_) => prop_assert!(false, "a bound claim cannot lapse"),
            }
        }
    }

    #[test]
    fn a_value_arrives_as_the_document_shows_it(words in sentence(), at: Index, value in "[!-~]{1,8}") {
        let with = |word: &str| {
            let mut words = words.clone();
            words.insert(at.index(words.len()), word.into());
            words.join(" ")
        };
        let doc = format!("Intro {}", doc::escape(&with(&value), Format::Markdown));
        let found = found(&doc, &format!("text: {}, values: [v]", scalar(&with("{v}"))));
        prop_assert_eq!(&found.cases[0].values["CLAIM_V"], &value);
    }

    #[test]
    fn unclaimed_text_can_always_be_recorded(
        doc in r"(([a-c가文]{1,2}|[ -/:-@\[-`{-~]|\. | |\n){1,8}){1,6}",
        prose in "[a-c]( [a-c] [a-c])?",
    ) {
        let mut yaml = format!("prose:\n  - {prose}\n");
        for text in bound(&doc, Format::Markdown, &yaml, Accounting::Strict).unclaimed {
            yaml += &format!("  - {}\n", scalar(&doc::escape(&text.text, Format::Markdown)));
        }
        let left = bound(&doc, Format::Markdown, &yaml, Accounting::Strict).unclaimed;
        prop_assert!(left.is_empty(), "{left:?}");
    }
}
