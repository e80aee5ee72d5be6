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
    <table>|<tr>|<th>|<td>|</table>|<ul>|<li>|</ul>|<h1>|# |- |1. |> |[!TIP]|:::|!!! a|---|{#a}|import |\
    :x:|{%|%}|{{<|>}}|{: .a}|```{note}|{ref}";
/// The same for the other formats, with `¦` between the pieces.
const COMMON_PIECES: &str =
    "a¦b c¦가¦é¦\u{301}¦ ¦   ¦\t¦\n¦\n¦\n\n¦\\¦\"¦,¦*¦_¦`¦|¦[¦]¦<¦>¦:¦-¦+¦.";
const OTHER_PIECES: [(Format, &str); 3] = [
    (
        Format::Rst,
        "**¦``¦`_¦:a:`¦|a|¦[#]_¦::¦\n- ¦\n1. ¦\n:a: ¦\n-a  ¦\n.. ¦\n====\n¦\n== ==\n¦\n+-+-+\n¦|a|b|¦\
        \n+=+=+\n¦\n.. note:: ¦\n.. code::\n\n ¦\n.. |a| replace:: ¦\n.. csv-table::\n\n ¦\
        \n.. list-table::\n\n * - ¦\n   - ¦\n.. [#] ¦\n.. option:: ¦\n.. raw:: html\n\n <td>",
    ),
    (
        Format::Asciidoc,
        "**¦++¦+++¦#¦^¦--¦((¦))¦<<¦>>¦{a}¦&lt;¦\n:a: ¦\n== ¦\n* ¦\n. ¦:: ¦\n+\n¦\n----\n¦\n====\n¦\
        \n|===\n¦\n,===\n¦ 2+|¦ .2+a|¦\n[cols=2]\n¦link:a[¦footnote:[¦http://¦image:a[¦menu:a[¦\
        \nifdef::a[]\n¦\nendif::[]\n¦\n////\n¦NOTE: ¦\n++++\n",
    ),
    (
        Format::Man,
        "\\fB¦\\f¦\\(¦\\*a¦\\c¦\\h'-¦\\{¦\\}¦\\$1¦\n.SH ¦\n.TP\n¦\n.IP ¦\n.RS\n¦\n.RE\n¦\n.BR ¦\n.nf\n¦\
        \n.fi\n¦\n.TS\nl l.\n¦T{\n¦\nT}¦\n.TE\n¦\n.ds a ¦\n.de a\n¦\n..\n¦\n.a ¦\n.if ¦\n.Dd\n¦\
        \n.Bl -tag\n¦\n.Bl -column\n¦\n.It ¦\n.El\n¦\n.Op ¦ Fl ¦ Xo¦ Ta ¦\n.Nm ¦\n.Fn ¦\n.UR ¦\n.UE",
    ),
];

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

fn other_jumble() -> impl Strategy<Value = (Format, String)> {
    select(&OTHER_PIECES[..]).prop_flat_map(|(format, own)| {
        let pieces = Vec::from_iter(COMMON_PIECES.split('¦').chain(own.split('¦')));
        let jumble = prop::collection::vec(select(pieces), 0..32);
        jumble.prop_map(move |pieces| (format, pieces.concat()))
    })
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
}

// `PROPTEST_CASES=100000` makes these a quick fuzzer.
proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_jumble_of_another_format_is_read_soundly_or_refused((format, source) in other_jumble()) {
        if Document::new("doc", source.as_bytes(), format).is_ok() {
            let windows = source.replace('\n', "\r\n");
            prop_assert_eq!(text(&read(&source, format)), text(&read(&windows, format)));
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
