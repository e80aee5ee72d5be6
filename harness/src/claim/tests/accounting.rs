//! Which of the text left over each rule asks for.

use super::*;

const IT: &str = "claims:\n  - {id: it, text: It never writes., canaries: [c]}\n";

fn unclaimed(markdown: &str, yaml: &str, accounting: Accounting) -> Vec<String> {
    let binding = bound(markdown, Format::Markdown, yaml, accounting);
    binding.unclaimed.into_iter().map(|u| u.text).collect()
}

fn asked(markdown: &str, yaml: &str) -> Vec<String> {
    unclaimed(markdown, yaml, Accounting::Promises)
}

#[test]
fn a_strict_document_asks_for_all_but_headings() {
    let doc = "# Title\n\nIt never writes.\n\nOne. Two!\n\n| H |\n|-|\n| — |\n";
    assert_eq!(
        unclaimed(doc, IT, Accounting::Strict),
        ["One.", "Two!", "H"]
    );
    assert!(asked(doc, IT).is_empty());
}

#[test]
fn what_stands_beside_a_bound_claim_is_asked_for() {
    for (doc, expected) in [
        ("It never writes. Except on Macs.", "Except on Macs."),
        ("On Linux: It never writes.", "On Linux:"),
        ("- It never writes.\n  - Mostly", "Mostly"),
        (
            "None of this holds:\n\n- It never writes.",
            "None of this holds:",
        ),
        ("| |\n|-|\n| It never writes. |\n| Or so |", "Or so"),
        ("It never writes.[^a]\n\nHi.\n\n[^A]: On Macs.", "On Macs."),
        ("[^a]: 1[^b]\n\n[^b]: —[^a]\n\n- It never writes.[^b]", "1"),
        ("It never writes.†", "†"),
        ("❌ It never writes.", "❌"),
        ("✕ It never writes.", "✕"),
        ("| |\n|-|\n| It never writes. |\n| ✗ |", "✗"),
    ] {
        assert_eq!(asked(doc, IT), [expected]);
        assert!(asked(doc, &format!("{IT}prose: ['{expected}']")).is_empty());
        assert!(unclaimed(doc, IT, Accounting::Off).is_empty());
    }
    let gap = IT.replace("canaries: [c]", "not-run: no disk");
    assert!(asked("It never writes. Except on Macs.", &gap).is_empty());
}

#[test]
fn a_sign_that_touches_a_claim_is_asked_for_and_punctuation_is_not() {
    let yaml = claim("text: 5 in dir");
    for (doc, expected) in [
        ("-5 in dir", "-"),
        ("`.5` in dir", "."),
        ("≥5 in dir", "≥"),
        ("5 in `dir/*`", "/*"),
        ("5 in dir%", "%"),
    ] {
        assert_eq!(asked(doc, &yaml), [expected]);
    }
    for doc in ["(5 in dir).", "🎉 \"5 in dir\" —", "✅ 5 in dir… →"] {
        assert_eq!(asked(doc, &yaml), [""; 0]);
    }
}

#[test]
fn a_promise_is_asked_for_until_all_of_it_is_covered() {
    let doc = "Hello. It never sends, or so we say.";
    assert_eq!(asked(doc, ""), ["It never sends, or so we say."]);
    assert_eq!(asked(doc, "prose: [It never sends]"), ["or so we say."]);
    assert_eq!(asked(doc, "prose: [so]"), ["It never sends, or so we say."]);
}

#[test]
fn a_claimed_table_leaves_its_other_cells() {
    let doc = "| Mode | Note |\n|-|-|\n| safe | slow |\n";
    assert_eq!(asked(doc, &claim("table: {mode: Mode}")), ["slow"]);
}

#[test]
fn a_copy_outside_the_claims_section_is_not_covered() {
    let doc = "# A\nIt never writes.\n# B\nIt never writes.\n";
    let pinned = claim("text: It never writes., under: A");
    assert_eq!(asked(doc, &pinned), ["It never writes."]);
}

#[test]
fn prose_covers_every_occurrence_and_warns_of_none() {
    let yaml = "prose:\n  - 1.10\n  - Yes\n  - true\n  - Gone.\n";
    let doc = "1.10\n\nYes\n\nYes\n\ntrue";
    let binding = bound(doc, Format::Markdown, yaml, Accounting::Strict);
    assert!(binding.unclaimed.is_empty());
    let lines: Vec<_> = binding.warnings.iter().map(|w| w.line).collect();
    assert_eq!(lines, [Some(6)]);
}

#[test]
fn only_the_new_wording_of_an_uninspected_claim_is_excused() {
    let yaml = "claims:\n  - {id: it, text: It never sends your fiels away., not-inspected: x}\n";
    let fixed = "It never sends your files away.";
    let binding = bound(fixed, Format::Markdown, yaml, Accounting::Strict);
    assert!(matches!(binding.claims[0].state, State::Lapsed(_)));
    assert!(binding.unclaimed.is_empty());
    assert!(binding.warnings[0].message.contains(fixed));

    let other = "It never deletes a backup.";
    assert_eq!(asked(other, yaml), [other]);
    assert_eq!(asked(&format!("{fixed} {other}"), yaml), [other]);
    let twin = "It never sends your keys away.";
    assert_eq!(asked(&format!("{twin}\n\n{fixed}"), yaml), [twin]);
}
