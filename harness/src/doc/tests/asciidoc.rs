//! AsciiDoc.

use super::*;

fn asciidoc(source: &str) -> Document {
    read(source, Format::Asciidoc)
}

#[test]
fn inline_markup_leaves_its_words() {
    assert_reads(
        Format::Asciidoc,
        &[
            (
                "It *never* _ever_ runs `+rm *+`.",
                "It never ever runs rm *.",
            ),
            (
                "a_b_c, 2 * 3 * 4 and **un**done",
                "a_b_c, 2 * 3 * 4 and undone",
            ),
            (
                "https://a.b/_c_[the guide^], https://a.b/c--d",
                "the guide, https://a.b/c--d",
            ),
            (
                "See <<a,this>>, xref:b.adoc[that] and link:c[].",
                "See this, that and c.",
            ),
            ("It [.line-through]#never# asks.", "It asks."),
            ("\\*a* pass:[*b*] {plus} &copy;", "*a* *b* + ©"),
            ("Use --keep -- always.", "Use --keep — always."),
            (
                ":w: *never*\n\nIt {w} runs {unset} \\{w}.",
                "It never runs {unset} {w}.",
            ),
            (
                "It runs.footnote:[On link:a[Linux].] So.",
                "It runs. So. / On Linux.",
            ),
            ("[[id]]a image:b.png[c] ((d))(((e))) +\nf", "a d f"),
            (
                "Title\n=====\n\nIt's 'a' ``b'' `c--*d*`",
                "Title / It's a \"b\" c--*d*",
            ),
            ("\\link:a[b]", "link:a[b]"),
            ("\"`a`\" kbd:[Ctrl+C]", "\"a\" Ctrl+C"),
        ],
    );
}

#[test]
fn blocks_are_found_by_their_marks() {
    assert_reads(
        Format::Asciidoc,
        &[
            ("= T\nAuthor\n:toc:\n\na\n// b\nc", "T / Author / a c"),
            ("////\na\n////\n[comment]\nb\n\nc", "c"),
            (
                "NOTE: It locks.\n\n[TIP]\n.Title\n====\na\n====",
                "It locks. / Title / a",
            ),
            ("* a\nb\n** c\n+\nd\n* [x] e", "a b / c / d / e"),
            ("----\na\n----\n\n b\n\n[source]\nc\n\n```sh\nd\n```", ""),
            ("++++\n<p>It <b>asks</b>.</p>\n++++", "It asks."),
            (
                ":a:\nifdef::a[]\nb\nendif::[]\nifndef::a[]\nc\nendif::[]\nifdef::a[d]",
                "b d",
            ),
            (":n: 2\nifeval::[{n} > 10]\na\nendif::[]\nb", "b"),
            ("> a\n> b\n\n'''\n\nimage::a.png[]", "a b"),
        ],
    );
}

#[test]
fn both_kinds_of_title_open_sections() {
    let document = asciidoc("= A\n\n== B\n\nOptions\n-------\n\n=== C ===\n\nx");
    let last = document.blocks.last().unwrap();
    assert_eq!(document.heading_path(last.section), ["A", "Options", "C"]);
}

#[test]
fn description_lists_are_entries() {
    let source = "-k::\n--keep::\n\tKeeps.\n+\nAlways.\n\n`--all`:: All.\n\n-q::\n\n  Quiet.\n\nx";
    let expected = ["-k --keep: Keeps. Always.", "--all: All.", "-q: Quiet."];
    assert_eq!(entries(&asciidoc(source)), expected);
}

#[test]
fn cells_flow_into_rows() {
    for source in [
        "|===\n|Key |Is\n\n|a\n|b\\|c\n|===",
        "[cols=\"1,2a\",options=\"header\"]\n|===\n|Key\n|Is\n|a\n|* b\\|c\n|===",
        "[%header,cols=2*]\n|===\n^|Key ^.>s|Is |a |b\\|c\n|===",
        ",===\nKey,Is\n\na,\"b|c\"\n,===",
    ] {
        assert_eq!(rows(&asciidoc(source)), ["Key|Is", "a|b|c"], "{source}");
    }
    let spans = "|===\n.2+|a |b\n|c\n2+|d\n|e |f\n|===";
    assert_eq!(rows(&asciidoc(spans)), ["|", "a|b", "|c", "d|", "e|f"]);
}

#[test]
fn a_listing_loses_its_callouts() {
    let document = asciidoc("a\n\n[source,console]\n----\n$ b # <1>\nc\n----\n<1> d");
    assert_eq!(code(&document), [("console", "$ b\nc\n")]);
    assert_eq!((document.code[0].line, document.code[0].body_line), (4, 5));
    assert_eq!(text(&document), "a / d");
}

#[test]
fn what_is_not_read_is_reported_with_its_line() {
    let source =
        "ifdef::x[]\nIt never runs.\nendif::[]\ninclude::a.adoc[]\n\n----\ninclude::b.rs[]";
    let document = asciidoc(source);
    assert_eq!(warned_lines(&document), [1, 6]);
    assert_eq!(includes(&document), [("a.adoc", 4)]);
}

#[test]
fn spans_and_labels_point_into_the_source() {
    let document = asciidoc("WARNING: It *never* runs.\n\n. [ ] a\n. b");
    assert_eq!(written(&document, "never runs"), "*never* runs");
    assert_eq!(labels(&document), [("warning", 0..1), ("", 1..2)]);
    assert_eq!(document.numbered[0].items, [1..2, 2..3]);
}

#[test]
fn what_is_struck_through_is_not_text() {
    let cases = [
        ("It +++<del>+++never+++</del>+++ asks.", "It asks."),
        ("It +++<s>never</s> <b>asks</b>+++.", "It asks."),
        ("[.line-through]\nIt never asks.\n\na", "a"),
    ];
    assert_reads(Format::Asciidoc, &cases);
}

#[test]
fn the_role_of_a_block_labels_it() {
    let document = asciidoc("[#id.deprecated]\n====\na\n\nb\n====\n\nc");
    assert_eq!(labels(&document), [("deprecated", 0..2)]);
}
