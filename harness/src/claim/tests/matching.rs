//! What each kind of target matches, and what it must not.

use super::*;

#[track_caller]
fn values(markdown: &str, keys: &str) -> Vec<String> {
    let cases = found(markdown, keys).cases.into_iter();
    let joined = |case: Case| Vec::from_iter(case.values.into_values()).join("+");
    cases.map(joined).collect()
}

#[test]
fn both_sides_are_read_as_markdown() {
    let doc = "# T\n\n> It **never**\n> reads [“keys”](u) or [logs].\n\n[logs]: /logs\n";
    for text in [
        r#"'It never reads "keys" or logs.'"#,
        r#"'It _never_ reads `"keys"` or [logs].'"#,
    ] {
        let found = found(doc, &format!("text: {text}"));
        assert_eq!(found.line, 3);
        assert_eq!(found.text, "It never reads \"keys\" or logs.");
    }
}

#[test]
fn a_match_never_starts_or_ends_inside_a_word() {
    for (doc, text) in [
        ("It is unsafe.", "safe."),
        ("It can't write.", "It can"),
        ("It cannot write.", "It can"),
        ("A non-destructive edit.", "destructive edit."),
        ("It keeps 3.5 days.", "It keeps 3"),
        ("It keeps 1,000 days.", "It keeps 1"),
        ("It writes out.txt now.", "It writes out."),
        ("Use --force-with-lease.", "Use --force"),
        ("파일을 지우지 않습니다.", "파일을 지우지 않"),
        ("it Never writes.", "it never writes."),
        ("It never\n\nwrites.", "It never writes."),
        ("<!-- It never writes. -->", "It never writes."),
        ("It ~~never~~ writes.", "It never writes."),
        ("```\nIt never writes.\n```", "It never writes."),
    ] {
        stale(doc, &format!("text: \"{text}\""));
    }
    found("(It never writes), ever.", "text: It never writes");
    found("本工具不会删除文件。", "text: 不会删除文件");
}

#[test]
fn a_value_is_one_run_without_spaces() {
    for (doc, text, expected) in [
        ("It keeps 20 copies.", "It keeps {a} copies.", "20"),
        ("It waits 3.5. Then", "It waits {a}.", "3.5"),
        ("The default is 3.", "The default is {a}", "3"),
        ("The default is `../..`.", "The default is {a}", "../.."),
        ("So: 1,000 are kept.", "{a} are kept.", "1,000"),
        ("A cap (**500**MB) holds", "cap ({a}MB) holds", "500"),
        ("최근 20개를 보관합니다.", "최근 {a}개를 보관합니다.", "20"),
        ("It keeps `$(id);`", "It keeps `{a}`", "$(id);"),
        ("Up 3 and down 3.", "Up {a} and down {a}.", "3"),
    ] {
        let keys = format!("text: \"{text}\", values: [a]");
        assert_eq!(values(doc, &keys), [expected], "{doc}");
    }
    let range = "text: '{a}-{b} jobs', values: [a, b]";
    assert_eq!(values("Runs 1-8 jobs.", range), ["1+8"]);
    let keep = "text: 'It keeps {a} copies.', values: [a]";
    stale("It keeps at most 3 copies.", keep);
    stale("It keeps copies.", keep);
    stale("Up 3, down 4.", "text: 'Up {a}, down {a}.', values: [a]");
}

#[test]
fn each_occurrence_has_its_own_values() {
    let keys = "text: 'It keeps {keep-last} copies.', values: [keep-last], occurs: 2";
    let doc = "It keeps 3 copies. It keeps 5 copies.";
    assert_eq!(values(doc, keys), ["3", "5"]);
    assert_eq!(found(doc, keys).cases[0].values["CLAIM_KEEP_LAST"], "3");
}

#[test]
fn under_counts_within_a_section() {
    let doc = "# A\n## Limits\nNo cap.\n# B\n## Limits\n### Deep\nNo cap.\n";
    assert_eq!(found(doc, "text: No cap., under: A").line, 3);
    assert_eq!(found(doc, "text: No cap., under: B > Limits").line, 7);
    assert_eq!(found(doc, "text: No cap., under: '### Deep'").line, 7);
    found(doc, "text: No cap., under: Limits, occurs: 2");
    stale(doc, "text: No cap., under: Limits");
    stale(doc, "text: No cap., under: Limits > B");
}

#[test]
fn a_digest_matches_where_its_text_would() {
    let Digest { words, sha256 } = Digest::of("It never writes");
    let keys = format!(
        "digest: {{words: {words}, sha256: {}}}",
        sha256.to_uppercase()
    );
    let doc = "Safe (It *never*\nwrites).";
    assert_eq!(found(doc, &keys).text, "It never writes");
    stale("It never rewrites", &keys);
    stale("It never writes-back", &keys);
    stale("It never writes. It never writes.", &keys);
}

const TABLE: &str = "| Mode | Note | Checks |\n|-|-|-|\n| `safe` | slow | yes |\n| fast | x | |\n";

#[test]
fn a_table_runs_once_for_each_row() {
    let keys = "table: {checks: Checks, mode: Mode}";
    assert_eq!(values(TABLE, keys), ["yes+safe", "+fast"]);
    assert_eq!(found(TABLE, keys).cases[1].line, 4);
    assert_eq!(values(TABLE, &format!("{keys}, rows: [fast]")), ["+fast"]);
    let others = format!("{keys}, except-rows: [fast]");
    assert_eq!(values(TABLE, &others), ["yes+safe"]);
}

#[test]
fn a_table_that_cannot_be_run_is_stale() {
    for (doc, keys, reason) in [
        ("| Mode |\n|-|\n", "", "its table has no rows"),
        (TABLE, ", rows: [safe, lazy]", "has no row `lazy`"),
        ("| Mode | Mode |\n|-|-|\n|a|b|\n", "", "two columns"),
        (&format!("{TABLE}\n{TABLE}"), "", "twice (lines 1, 6)"),
    ] {
        let stale = stale(doc, &format!("table: {{mode: Mode}}{keys}"));
        assert!(stale.reason.contains(reason), "{}", stale.reason);
    }
}

#[test]
fn code_blocks_are_found_by_how_they_open() {
    let doc =
        "```toml\n[tool]\nkeep  = 3\n```\n\n``` console\n$ tool run \\\n  --all\nok\n$ ls\n```\n";
    assert_eq!(
        found(doc, "block: '[tool] keep ='").cases[0].code_block,
        Some(0)
    );
    stale(doc, "block: '[tool] kee'");
    let example = |command: &str| {
        let yaml = format!("claims: [{{id: it, example: '{command}'}}]");
        let binding = bound(doc, Format::Markdown, &yaml, Accounting::Off);
        matches!(&binding.claims[0].state, State::Found(found) if found.line == 6)
    };
    assert!(example("tool run --all") && example("$ tool run  --all"));
    assert!(!example("tool run") && !example("ls"));
}
