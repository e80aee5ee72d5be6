//! reStructuredText.

use super::*;

fn rst(source: &str) -> Document {
    read(source, Format::Rst)
}

#[test]
fn inline_markup_leaves_its_words() {
    assert_reads(
        Format::Rst,
        &[
            (
                "It **never** *ever* runs ``rm *``.",
                "It never ever runs rm *.",
            ),
            ("2 * 3 * 4, '*' and a*b*c", "2 * 3 * 4, '*' and a*b*c"),
            (
                "`the guide <https://a.b/c_>`_, `x`__ and Python_.",
                "the guide, x and Python.",
            ),
            ("__init__ and a_b", "__init__ and a_b"),
            (
                ":option:`--keep`, :ref:`it <a>`, :py:func:`~a.b`",
                "--keep, it, b",
            ),
            (":file:`a <b>` and :pep:`8`", "a <b> and PEP 8"),
            ("\\*a\\* and ``b``\\ s", "*a* and bs"),
            ("It |w| runs.\n\n.. |w| replace:: *never*", "It never runs."),
            (
                "|c| 1 |release|\n\n.. |c| unicode:: U+A9 .. sign",
                "© 1 |release|",
            ),
            ("It runs [#]_.\n\n.. [#] On Linux.", "It runs. / On Linux."),
            ("**Never closed", "**Never closed"),
        ],
    );
}

#[test]
fn blocks_are_found_by_their_marks_and_indents() {
    assert_reads(
        Format::Rst,
        &[
            ("- a\n  b\n- c\n\n  1. d\n  #. e", "a b / c / d / e"),
            ("A. Smith wrote\nthis.", "A. Smith wrote this."),
            ("a\n\n   b\n\nc\n\n----\n\nd", "a / b / c / d"),
            ("| a\n| b", "a b"),
            (".. a comment\n   goes on\n\n.. _target: x\n\na", "a"),
            ("..\n\n   a quote", "a quote"),
            (
                "Run::\n\n\trm a\n\nThen ::\n\n  b\n\n::\n\n$ c",
                "Run: / Then",
            ),
            (
                ".. note:: It\n   locks.\n   :class: x\n\n   Always.",
                "It locks. / Always.",
            ),
            (".. note::\n   It locks.", "It locks."),
            (".. versionadded:: 1.2\n   It waits.", "It waits."),
            (
                ".. toctree::\n   :maxdepth: 2\n\n   a\n\n.. image:: a.png",
                "",
            ),
            (
                ".. unheard-of:: Title\n\n   It never stops.",
                "Title / It never stops.",
            ),
            (".. only:: html\n\n   a", "a"),
            (".. raw:: html\n\n   <p>It <b>asks</b>.</p>", "It asks."),
            (
                ".. confval:: keep\n   :default: 3\n\n   a",
                "keep / default: 3 / a",
            ),
        ],
    );
}

#[test]
fn a_titles_level_is_the_order_in_which_its_style_first_came() {
    let document = rst("===\n A\n===\n\nB\n-\n\nC\n~~~\n\n한글\n----\n\nx");
    let last = document.blocks.last().unwrap();
    assert_eq!(document.heading_path(last.section), ["A", "한글"]);
}

#[test]
fn options_fields_and_definitions_are_entries() {
    let source = "-k N, --keep=N  Keeps N.\n--all\n    All.\n\n:Default: 3\n\nterm\n  Says.\n\n\
        .. option:: -q\n\n   Quiet.";
    let expected = [
        "-k N, --keep=N: Keeps N.",
        "--all: All.",
        "Default: 3",
        "term: Says.",
        "-q: Quiet.",
    ];
    assert_eq!(entries(&rst(source)), expected);
}

#[test]
fn each_kind_of_table_has_the_same_rows() {
    for source in [
        "+------+-----+\n| Key  | Is  |\n+======+=====+\n| 한글 | a   |\n|      | b,c |\n+------+-----+",
        "====  ===\nKey   Is\n====  ===\n한글  a\n      b,c\n====  ===",
        ".. list-table::\n   :header-rows: 1\n\n   * - Key\n     - Is\n   * - 한글\n     - a\n       b,c",
        ".. csv-table::\n   :header: \"Key\", Is\n\n   한글, \"a\n   b,c\"",
    ] {
        assert_eq!(rows(&rst(source)), ["Key|Is", "한글|a b,c"], "{source}");
    }
}

#[test]
fn cells_may_span_and_a_table_may_lack_a_header() {
    let source = "+---+---+\n| a | b |\n| c +---+\n|   | d |\n+---+---+\n| e f g |\n+-------+";
    assert_eq!(rows(&rst(source)), ["|", "a c|b", "|d", "e f g|"]);
}

#[test]
fn a_malformed_table_is_still_text_and_gets_a_warning_with_its_line() {
    let document = rst("a\n\n+---+\n| It never runs |\n+---+");
    assert!(text(&document).contains("It never runs"));
    assert_eq!(warned_lines(&document), [4]);
}

#[test]
fn code_keeps_its_language_and_loses_its_indent() {
    let source =
        "- a\n\n  .. code-block:: console\n     :caption: b\n\n     $ c\n       d\n\n>>> 1\n1";
    let document = rst(source);
    assert_eq!(
        code(&document),
        [("console", "$ c\n  d\n"), ("pycon", ">>> 1\n1\n")]
    );
    assert_eq!((document.code[0].line, document.code[0].body_line), (3, 6));
}

#[test]
fn spans_labels_and_includes_point_into_the_source() {
    let source = "|b|\n\n.. deprecated:: 2\n   It **never** runs.\n\n.. include:: a.rst\n\n\
        .. |b| image:: b.svg\n   :alt: beta";
    let document = rst(source);
    assert_eq!(written(&document, "never runs"), "**never** runs");
    assert_eq!(labels(&document), [("beta", 0..0), ("deprecated", 0..1)]);
    assert_eq!(includes(&document), [("a.rst", 6)]);
}

#[test]
fn what_is_struck_through_is_not_text() {
    assert_reads(Format::Rst, &[("It :strike:`never` asks.", "It asks.")]);
}
