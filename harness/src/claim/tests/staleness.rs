//! What a stale claim is told, and how it would be mended.

use super::*;

fn mends(stale: Stale) -> Vec<String> {
    let shown = |mend: Mend| format!("{}: {}", mend.keys.join("."), mend.value);
    stale.mends.into_iter().map(shown).collect()
}

#[test]
fn the_nearest_text_is_the_reworded_sentence() {
    let keys = "text: The tool never changes the file that it saves.";
    for new in [
        "The tool changes the file that it saves.",
        "This tool never changes the file that it stores.",
        "On Linux the tool never alters the file that it saves, links aside.",
        "The tool never changes the file. It saves.",
        "The tool never changes the file that it saves!",
    ] {
        let doc = format!("The file is small.\n\nIt is quick. {new} The end is near.\n");
        let nearest = stale(&doc, keys).nearest.unwrap();
        assert_eq!((&*nearest.text, nearest.line), (new, 3));
    }
    assert!(stale("The tool is written in C.", keys).nearest.is_none());
    let korean = stale(
        "안녕. 파일을 절대 지우지 않는다.",
        "text: 파일을 지우지 않습니다.",
    );
    assert_eq!(korean.nearest.unwrap().text, "파일을 절대 지우지 않는다.");
}

#[test]
fn plain_text_has_no_sentences_to_go_by() {
    let help =
        "usage: keeper save FILE\n  Saving leaves the file\n  as it is.\n  --all saves all\n";
    let keys = "text: Saving leaves the file as it was.";
    let State::Stale(stale) = state(help, Format::Plain, keys) else {
        panic!("it is found");
    };
    assert_eq!(mends(stale), ["text: Saving leaves the file as it is."]);
}

#[test]
fn an_intact_copy_does_not_vouch_for_an_edited_one() {
    let keys = "text: It never writes there.";
    let twice = stale("It never writes there.\n\nIt never writes there.", keys);
    assert_eq!(twice.reason, "its text occurs twice (lines 1, 3), not once");
    let doc = "It never writes there.\n\nIt often writes there.";
    let edited = stale(doc, &format!("{keys}, occurs: 2"));
    assert_eq!(edited.line, Some(3));
    assert!(edited.mends.is_empty());
    let doc = "# A\nIt often writes there.\n# B\nIt never writes there.";
    let pinned = stale(doc, &format!("{keys}, under: A"));
    assert_eq!(mends(pinned), ["text: It often writes there."]);
}

#[test]
fn a_deleted_claim_does_not_take_over_its_neighbour() {
    let yaml = "claims:
      - {id: a, text: It never reads your private files., canaries: [c]}
      - {id: b, text: It never writes your private files., canaries: [c]}";
    let doc = "It never writes to your private files.";
    let binding = bound(doc, Format::Markdown, yaml, Accounting::Promises);
    let has_nearest =
        |placed: &Placed| matches!(&placed.state, State::Stale(s) if s.nearest.is_some());
    assert_eq!(
        Vec::from_iter(binding.claims.iter().map(has_nearest)),
        [false, true]
    );
    assert_eq!(binding.unclaimed[0].rule, Rule::Reworded("b".into()));
}

#[test]
fn a_mend_keeps_values_as_values() {
    let keys = "text: 'It keeps the last {n} copies for {days}d.', values: [n, days]";
    let doc = "It keeps only the newest 5 copies for 30d, always.";
    let mended = "text: It keeps only the newest {n} copies for {days}d, always.";
    assert_eq!(mends(stale(doc, keys)), [mended]);
    assert!(
        stale("It keeps the last copies for 30d.", keys)
            .mends
            .is_empty()
    );
    let unlisted = stale("It keeps 3 copies.", "text: 'It keeps {n} copies.'");
    assert!(unlisted.help.unwrap().contains("`values: [n]`"));
}

#[test]
fn headers_headings_and_code_are_mended_too() {
    let table = "| Mode | Checks each copy |\n|-|-|\n| a | b |\n";
    let renamed = stale(table, "table: {m: Mode, c: Checks the copy}");
    assert_eq!(mends(renamed), ["table.c: Checks each copy"]);

    let moved = stale("# Old\n# New\nIt is so.", "text: It is so., under: Old");
    assert!(
        moved
            .reason
            .starts_with("its text is no longer under `Old`")
    );
    assert_eq!(mends(moved), ["under: New"]);

    let code = stale("```\ntool save --all now\n```", "block: tool save --every");
    assert_eq!(mends(code), ["block: tool save --all"]);
}
