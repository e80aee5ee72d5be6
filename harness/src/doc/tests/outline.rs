//! Labels and numbered lists name the right blocks.

use super::*;

/// Each label as `text: its blocks`.
pub fn labels(document: &Document) -> Vec<String> {
    let show = |label: &Label| format!("{}: {}", label.text, joined(document, &label.blocks));
    document.labels.iter().map(show).collect()
}

pub fn joined(document: &Document, blocks: &Range<usize>) -> String {
    let blocks = document.blocks[blocks.clone()].iter();
    Vec::from_iter(blocks.map(|block| &*block.text)).join(" / ")
}

#[test]
fn a_label_marks_its_blocks_and_no_others() {
    for (source, expected) in [
        ("a ![not done](x.svg)", &["not done: a"][..]),
        ("![beta](x.svg)", &["beta: "]),
        ("a ![](/badge/now-not_done-red)", &["now not done: a"]),
        ("a <Badge text=\"Old\" />", &["Old: a"]),
        ("a <img alt='Old' src=x>", &["Old: a"]),
        (":::deprecated\na\n\nb\n:::", &["deprecated: a / b"]),
        (
            "::::tip\n:::old\na\n:::\nb\n::::",
            &["tip: a / b", "old: a"],
        ),
        ("!!! warning\n\n    a", &["warning: a"]),
        ("> [!CAUTION]\n> a", &["CAUTION: a"]),
        ("- [x] a\n- [ ] b\n  - c\n- d", &[": b / c"]),
        ("- [ ] a\n\n- [x] b", &[": a"]),
        ("| h |\n|-|\n| a ![old](x) |\n| b |", &["old: a"]),
    ] {
        let document = markdown(&format!("Before\n\n{source}\n\nAfter"));
        assert_eq!(labels(&document), expected, "{source:?}");
    }
}

#[test]
fn an_unticked_box_labels_its_item_in_restructuredtext_too() {
    let document = Document::new("doc", b"- [x] a\n- [ ] b\n- c\n", Format::Rst).unwrap();
    assert_eq!(labels(&document), [": [ ] b"]);
}

#[test]
fn a_numbered_list_has_its_items_and_lead_in() {
    let document = markdown("In order:\n\n1. a\n   1. b\n2. c\n\n- d");
    let list = |lead_in, items: &[Range<usize>]| NumberedList {
        lead_in: Some(lead_in),
        items: items.to_vec(),
    };
    let inner = 2..3;
    let expected = [list(0, &[1..3, 3..4]), list(1, &[inner])];
    assert_eq!(document.numbered, expected);
}
