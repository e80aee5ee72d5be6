//! However words are wrapped, marked up or contained, a document's text is exactly those words.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

/// The first line's margin, that of later lines, and what closes the container.
const CONTAINERS: [(&str, &str, &str); 10] = [
    ("", "", ""),
    ("- ", "  ", ""),
    ("1. > ", "   > ", ""),
    ("> [!NOTE]\n> ", "> ", ""),
    (":::tip\n", "", "\n:::"),
    ("!!! note\n    ", "    ", ""),
    ("!!! note\n\n    ", "    ", ""),
    ("<Aside>\n", "", "\n</Aside>"),
    ("<details>\n\n", "", "\n\n</details>"),
    ("<div>\n      ", "      ", "\n</div>"),
];
const MARKS: [(&str, &str); 8] = [
    ("", ""),
    ("", ""),
    ("*", "*"),
    ("**", "**"),
    ("_", "_"),
    ("`", "`"),
    ("[", "](/never)"),
    ("<b>", "</b>"),
];
/// Pieces of every syntax, to be thrown together.
const PIECES: &str = "a|가|é|\u{301}| |    |\t|\n|\n\n|\r\n|*|**|_|~~|`|```|\\|[|]|](b)|[^a]|]: |![|&amp;|\
    &#10;|<|>|\"|{|}|{/*|*/}|<!--|-->|<div>|</div>|<A b={c}>|</A>|<s>|</s>|<code>|<pre>|</pre>|\
    <table>|<tr>|<th>|<td>|</table>|<ul>|<li>|</ul>|<h1>|# |- |1. |> |[!TIP]|:::|!!! a|---|{#a}|import ";

fn words() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec("[a-h]{1,6}[.,]?|[가-힣]{1,3}|[éñß]{1,2}[0-9]?", 1..12)
}

/// `words` as one paragraph, wrapped, marked up and contained in some way.
fn dressed(words: &[String], choices: &[Index]) -> String {
    let mut choices = choices.iter().cycle();
    let mut choose = || choices.next().unwrap();
    let (opening, margin, closing) = choose().get(&CONTAINERS);
    let line_end = choose().get(&["\n", "\r\n"]);
    let mut source = opening.to_string();
    for (index, word) in words.iter().enumerate() {
        if index > 0 {
            let gap = choose().get(&[" ", "  ", "\t", "\n", " \n ", "  \n"]);
            source += &gap.replace('\n', &format!("\n{margin}"));
        }
        let (open, close) = choose().get(&MARKS);
        source.extend([open, word.as_str(), close]);
    }
    (source + closing).replace('\n', line_end)
}

fn choices() -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 26)
}

fn prose_format() -> impl Strategy<Value = Format> {
    select(&[Format::Markdown, Format::Mdx][..])
}

fn jumble() -> impl Strategy<Value = String> {
    let pieces: Vec<_> = PIECES.split('|').chain(["|", "\n|-|\n"]).collect();
    prop::collection::vec(select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn wrapping_emphasis_and_line_ends_change_nothing(
        words in words(), choices in choices(), format in prose_format(),
    ) {
        let source = dressed(&words, &choices);
        let document = read(&source, format);
        prop_assert_eq!(text(&document), words.join(" "), "{:?}", source);
        for word in &words {
            prop_assert!(written(&document, word).contains(word), "{:?}", source);
        }
    }

    #[test]
    fn any_jumble_of_syntax_is_read_soundly(source in jumble()) {
        for format in [Format::Markdown, Format::Mdx, Format::Plain] {
            let windows = source.replace("\r\n", "\n").replace('\n', "\r\n");
            prop_assert_eq!(text(&read(&source, format)), text(&read(&windows, format)));
        }
        let string = serde_json::to_string(&source).unwrap();
        for format in [Format::Json, Format::Yaml] {
            let document = read(&string, format);
            prop_assert_eq!(text(&document), document.normalise(&source));
        }
    }
}
