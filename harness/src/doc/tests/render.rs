//! A document as HTML.

use super::soundness::numbered_mark;
use super::*;

/// Renders `source` with the first occurrence of each of `marked` as a mark.
fn marked(source: &str, format: Format, marked: &[&str]) -> String {
    let spans = marked.iter().map(|text| {
        let start = source.find(text).unwrap();
        start..start + text.len()
    });
    let html = render(source, format, &spans.collect::<Vec<_>>(), numbered_mark);
    html.replace('\n', "")
        .replace("mark data-mark=", "mark ")
        .replace('"', "")
}

#[test]
fn marks_stand_in_place_and_may_overlap() {
    assert_eq!(
        marked(
            "# A\n\n3. b **c d** e f",
            Format::Markdown,
            &["d** e", "e f"]
        ),
        "<h1>A</h1><ol start=3><li><p>b <strong>c </strong><mark 0><strong>d</strong> \
         <mark 1>e</mark></mark><mark 1> f</mark></p></li></ol>"
    );
}

#[test]
fn a_mark_may_cover_a_table_or_a_code_block() {
    let (table, code) = ("|a|\n|-|\n|b|", "```\nc\n```");
    assert_eq!(
        marked(
            &format!("{table}\n\n{code}"),
            Format::Markdown,
            &[code, table]
        ),
        "<table><thead><tr><th><mark 1>a</mark></th></tr></thead><tbody><tr><td><mark 1>b</mark>\
         </td></tr></tbody></table><pre><code><mark 0>c</mark></code></pre>"
    );
}

#[test]
fn a_documents_text_stays_text() {
    let source = "[a](javascript:b) <img src=c onerror=d> `<script>` &lt;i&gt;";
    let expected = "<p><u>a</u> <code>&lt;script&gt;</code> &lt;i&gt;</p>";
    assert_eq!(marked(source, Format::Markdown, &[]), expected);
    let expected = "<pre>&lt;b&gt; <mark 0>c</mark></pre>";
    assert_eq!(
        marked("<b> \x1b[1mc\x1b[0m", Format::Plain, &["c"]),
        expected
    );
}

#[test]
fn spans_from_another_source_do_no_harm() {
    for format in [Format::Markdown, Format::Plain] {
        assert!(render("가나", format, &[1..2, 4..99, 50..60], numbered_mark).contains('나'));
    }
}
