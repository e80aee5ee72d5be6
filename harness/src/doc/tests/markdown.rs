//! Which words of a Markdown file are its text.

use super::*;

#[track_caller]
fn assert_markdown(cases: &[(&str, &str)]) {
    assert_reads(Format::Markdown, cases);
}

#[test]
fn spacing_quotes_and_composition_are_folded() {
    assert_markdown(&[
        ("It never\n   writes  here.\t\n", "It never writes here."),
        ("one  \ntwo\\\nthree<br>four", "one two three four"),
        ("5\u{a0}MB&nbsp;at\u{3000}most", "5 MB at most"),
        (
            "It’s “safe” &amp; &ldquo;sound&rdquo;",
            "It's \"safe\" & \"sound\"",
        ),
        (
            "cafe\u{301} cafe&#x301; \u{1112}\u{1161}\u{11ab}",
            "café café 한",
        ),
        ("\x1b[32mnever\x1b[0m writes", "never writes"),
        ("ne\u{ad}ver wri\u{200b}tes", "never writes"),
        (
            "ファイルを\n変更しない。\n파일을\n바꾸지",
            "ファイルを変更しない。 파일을 바꾸지",
        ),
    ]);
}

#[test]
fn marks_are_dropped_and_their_words_kept() {
    assert_markdown(&[
        ("*a* __b__ `c  d` `` `e` ``", "a b c d `e`"),
        (
            "See [the rules](/never-deletes \"never\").",
            "See the rules.",
        ),
        ("[a][x], [x] and [y]\n\n[x]: /never", "a, x and [y]"),
        (
            "<https://a.example> ![never](b.png) c",
            "https://a.example c",
        ),
        ("a <b>b</b> <kbd>c</kbd><sup>d</sup> <NAME>", "a b cd"),
        ("a[^1] b [^c]\n\n[^1]: note", "a b [^c] / note"),
        ("- [x] done\n- [ ] not", "done / not"),
        ("2 * 3 * 4, a_b_c, \\*d\\*", "2 * 3 * 4, a_b_c, *d*"),
        ("## Limits {#limits}\n## Use {name}", "Limits / Use {name}"),
    ]);
}

#[test]
fn emphasis_beside_cjk_letters_is_dropped() {
    assert_markdown(&[
        (
            "**`save`**는 **\"파일\"**을 _절대_로",
            "save는 \"파일\"을 절대로",
        ),
        ("파일**(원본)**은 *(사본)*과", "파일(원본)은 (사본)과"),
        ("これは**「重要」**です", "これは「重要」です"),
        ("~~\"절대\"~~로 쓴다", "로 쓴다"),
        ("1~3초, 5~7초 a_b를 c_d는", "1~3초, 5~7초 a_b를 c_d는"),
        (
            "`**a**`는 \\*b\\*를 *.md와 *.txt를",
            "**a**는 *b*를 *.md와 *.txt를",
        ),
    ]);
}

#[test]
fn what_is_struck_or_hidden_is_not_text() {
    assert_markdown(&[
        (
            "It ~~never~~ <del>ever</del> <s>*a*</s> writes",
            "It writes",
        ),
        ("a <!-- b\nc --> d", "a d"),
        ("<!--\nnever\n\n- writes\n-->\nb", "b"),
        ("<!-- a --> b <!-- c --> `d`", "b d"),
        ("<div>\n<!--\n\nnever\n\n-->\n</div>\n\nb", "b"),
        ("<del>\n\nnever\n\n</del>\n\nb", "b"),
        ("<div hidden>\n<div>a</div>\n\nnever\n\n</div>\n\nb", "b"),
        (
            "<p style=\"display: none\">a</p><p class=\"not hidden\">b</p>",
            "b",
        ),
        ("<script>\na<b\n\n</script>\n<style>c</style>\n\nd", "d"),
        ("a <s>b\n\nc", "a / c"),
        ("[//]: # (never)\n\nb", "b"),
        (
            "```\nnever\n```\n\n    writes\n\n<pre>\na\n</pre>\n\nb",
            "b",
        ),
    ]);
    assert!(markdown("<!--\n```console\n$ a\n```\n-->").code.is_empty());
}

#[test]
fn markup_shown_as_an_example_hides_nothing() {
    assert_markdown(&[
        ("Write `<!--` here.\n\nb -->", "Write <!-- here. / b -->"),
        ("```\n<!--\n```\nb", "b"),
        ("<div>\n`<!--` a\n```\n<!--\n```\n</div>\n\nb", "<!-- a / b"),
        ("new <template> or <script> a\n\nb", "new or a / b"),
        ("````\n```\n````\na\n\n~~~\n```\n~~~\nb", "a / b"),
        ("```\n``` x\n!!! note\n:::tip\n```\na", "a"),
    ]);
}

#[test]
fn empty_structure_hides_nothing() {
    assert_markdown(&[
        ("", ""),
        ("# A\n## B\n#\n```\n```\n-\n\n>\n\nc", "A / B / c"),
    ]);
}

#[test]
fn front_matter_is_not_text_but_a_rule_is_no_front_matter() {
    assert_markdown(&[
        ("---\ntitle: Never writes\ntags:\n- a\n---\nb", "b"),
        ("---\n\n# c\ntitle: a\n...\n# B", "B"),
        ("+++\ntitle = \"a\"\n+++\nb", "b"),
        ("---\ntitle: a\n\nb", "title: a / b"),
        ("---\n\nIt never writes.\n\n---\nb", "It never writes. / b"),
        ("a\n\n---\nb: c\n---", "a / b: c"),
    ]);
    assert_eq!(lines(&markdown("---\r\na: b\r\n---\r\n\r\nc")), [5]);
}

#[test]
fn containers_are_read_without_their_markers() {
    assert_markdown(&[
        ("> [!NOTE]\n> It never\n> writes.", "It never writes."),
        ("> [!info]- Title\n\n> [!TIP] a", "Title / a"),
        ("1. a\n   b\n\n   > c\n   > d", "a b / c d"),
        (":::tip\na\n:::\nb", "a / b"),
        (
            ":::tip[A *b*]\n- c\n:::\n\n::: warning D\n\ne\n\n:::",
            "A b / c / D / e",
        ),
        (":::{note}\n| a |\n|---|\n| b |\n:::", "a / b"),
        ("!!! note\n    a\n    b\nc", "a b / c"),
        (
            "!!! note \"A `b`\"\n\n    c\n\n    - d\n\ne",
            "A b / c / d / e",
        ),
        (
            "???+ tip\n\n\ta\n\n\t!!! note\n\t\tb\n\n\t    c",
            "a / b / c",
        ),
        ("- a\n\n    !!! note\n\n        b\n\n- c", "a / b / c"),
        ("> !!! note\n>\n>     a\n\nb", "a / b"),
        (
            "=== \"Linux\"\n\n    a\n\n=== \"macOS\"\n    b",
            "Linux / a / macOS / b",
        ),
        (
            "!!! warning Not on Windows\n\n    a\n\n!!! 참고 inline end\n\n    b",
            "Not on Windows / a / b",
        ),
        ("!!! Never here", "!!! Never here"),
        ("!!! It never writes, ever.", "!!! It never writes, ever."),
    ]);
}

#[test]
fn prose_inside_tags_is_text() {
    assert_markdown(&[
        ("<Aside>\n`a` **never**\nb\n</Aside>", "a never b"),
        ("<Aside type=\"tip\">a</Aside>", "a"),
        (
            "<details><summary>A</summary>\nb\n\nc\n</details>",
            "A / b / c",
        ),
        (
            "<p align=\"center\">\n    <a href=\"x\">\n  <img src=\"y\">\n</a>\n     a &lt; b</p>",
            "a < b",
        ),
        ("<div>\n        a\n\n</div>", "a"),
        (
            "<h2>1. A</h2><p>- b <code>__c__</code></p>",
            "1. A / - b __c__",
        ),
        ("> <div>\n> a\n> b\n> </div>", "a b"),
        ("<div>\n<!-- a -->\n- b\n- c\n</div>", "b / c"),
        ("<div>\n[a] b[^1]\n</div>\n\n[a]: /x\n\n[^1]: c", "a b / c"),
    ]);
}

#[test]
fn mdx_code_is_not_text() {
    assert_reads(
        Format::Mdx,
        &[
            ("import A from 'a'\nimport {\n  B,\n} from 'b'\n\nc", "c"),
            (
                "---\na: b\n---\nimport A from 'a'\n\nexport const b = {\nc: 1}\n\nd",
                "d",
            ),
            ("We\nimport files.", "We import files."),
            ("{/* a */}\n\n{/* b\n\nc */} d {/* e */} f", "d f"),
            (
                "`{/*` a\n\n```\nimport b\n{/*\n```\n\nc */}",
                "{/* a / c */}",
            ),
            (
                "<Tabs v={[{a: '>'}]}>\n  <Tab>\n    a\n\n    - b\n  </Tab>\n</Tabs>",
                "a / b",
            ),
            ("<Kbd>a</Kbd> b <Ui.Badge on={() => c} /> d", "a b d"),
            ("<>\n- a\n\n      b\n</>", "a / b"),
        ],
    );
    let document = read(
        "<Tab>\n    ```sh\n    a\n\n    b\n    ```\n</Tab>",
        Format::Mdx,
    );
    assert_eq!(document.code[0].body, "a\n\nb\n");
}

#[test]
fn what_is_never_closed_is_reported_with_its_line() {
    let warned = |source| -> Vec<_> {
        let warnings = markdown(source).warnings.into_iter();
        warnings.map(|warning| warning.line.unwrap()).collect()
    };
    assert_eq!(warned("# A\n\n```sh\nb\n\nIt never writes.\n"), [3]);
    assert_eq!(warned("````\n```\n"), [1]);
    assert_eq!(warned("a\n```"), [2]);
    assert_eq!(warned("a\nb <template> `</template>`\n\nc"), [2]);
    assert_eq!(warned("> ```\n> a\n\nb\n\n<!-- c\n\nd"), [1, 6]);
    assert_eq!(warned("```\n```\n> ~~~\n> a\n> ~~~\n\n<!-- b -->"), [0; 0]);
}

#[test]
fn a_span_is_the_text_as_written() {
    let document = markdown("\u{feff}> 가. `a` **b\r\n> c** [d](e) &amp; \\*f cafe\u{301}. G");
    assert_eq!(written(&document, "a b c d"), "`a` **b\r\n> c** [d](e)");
    assert_eq!(written(&document, "& *f café"), "&amp; \\*f cafe\u{301}");
    assert_eq!(written(&document, "G"), "G");
    let block = &document.blocks[0];
    let styles = block
        .styles
        .iter()
        .map(|(style, range)| (*style, &block.text[range.clone()]));
    let expected = [
        (Style::Code, "a"),
        (Style::Strong, "b c"),
        (Style::Link, "d"),
    ];
    assert_eq!(styles.collect::<Vec<_>>(), expected);
    assert_eq!(
        lines(&markdown("!!! note\n\n    a\n\n<div>\n  b\n</div>")),
        [3, 6]
    );
}

#[test]
fn a_claim_is_read_as_the_words_of_a_paragraph() {
    let claim = |text| normalise(text, Format::Markdown);
    assert_eq!(claim(" `a`  **b**\n\n[c](d) [e][f] [g]\n"), "a b c e [g]");
    assert_eq!(
        claim("1. Keep {max_size} of {a_b}"),
        "1. Keep {max_size} of {a_b}"
    );
    assert_eq!(claim("# a\n> b"), "# a > b");
    let document = markdown("[g]: /x");
    assert_eq!(document.normalise("[G] a[0][1] [^b]"), "G a[0][1] [^b]");
}

#[test]
fn escaping_adds_only_what_it_must() {
    let escaped = |text| escape(text, Format::Markdown);
    assert_eq!(escaped("a_b is 2 * 3 & <5"), "a_b is 2 * 3 & <5");
    assert_eq!(escaped("a_b <NAME> [c]"), "a_b \\<NAME> \\[c]");
    assert_eq!(escaped("__init__"), "\\_\\_init\\_\\_");
}
