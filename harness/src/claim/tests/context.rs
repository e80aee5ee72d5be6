//! What withdraws a bound claim from outside its paragraph, and what does not.

use super::*;

const PROMISE: &str = "It keeps a copy.";

/// Whether the page, with the promise in place of `@`, has text that withdraws it.
fn withdraws(page: &str, rules: Rules) -> bool {
    let page = page.replace('@', PROMISE);
    let document = Document::new("doc", page.as_bytes(), Format::Markdown).unwrap();
    let file = parse(&claim(&format!("text: {PROMISE}")), Format::Markdown).unwrap();
    let policy = Policy {
        accounting: Accounting::Promises,
        ..Policy::matching(rules)
    };
    let binding = bind(&document, &[&file], &policy);
    assert!(matches!(binding.claims[0].state, State::Found(_)), "{page}");
    let mut findings = binding.unclaimed.iter();
    findings.any(|text| matches!(text.rule, Rule::Withdraws(_)))
}

#[test]
fn a_status_or_an_exception_withdraws_under_version_2_only() {
    let pages = [
        "## Planned features\n\n@",
        "## Roadmap\n\n### Copies\n\n@",
        "## 계획된 기능\n\n@",
        "## Copies (deprecated)\n\n@",
        "## Removed in 2.0\n\n@",
        "## Not yet implemented\n\n- @",
        "Planned\n-------\n\n@",
        "## Copies\n\n> **Deprecated** since 2.0.\n\nIt is quiet.\n\n@",
        "**Coming soon**\n\nIt is quiet.\n\n@",
        "The following is not implemented yet.\n\n@",
        "@\n\nDeprecated: use `sync`.",
        "- [ ] @",
        "@ ![deprecated](badge.svg)",
        "@\n\nExcept on Windows.",
        "@\n\nUnless you pass `--fast`.",
        "@\n\nHowever, large files are skipped.",
        "@\n\nNote: this does not apply to links.",
        "@\n\nThis is no longer true.",
        "@\n\nLinux only.",
        "@\n\n> [!WARNING]\n> The copy may be empty.",
        "@\n\n**Caution:** the copy may be empty.",
        "@\n\n⚠️ The copy may be empty.",
        "## 开发计划\n\n@",
        "@\n\nただし、Windows を除く。",
        "@\n\n단, 윈도우는 예외입니다.",
    ];
    let missed = Vec::from_iter(pages.iter().filter(|page| !withdraws(page, Rules::V2)));
    assert!(missed.is_empty(), "{missed:#?}");
    assert!(!pages.iter().any(|page| withdraws(page, Rules::V1)));
}

#[test]
fn ordinary_text_nearby_withdraws_nothing() {
    let pages = [
        "## Removed files\n\n@",
        "## Query plans\n\n@",
        "# todo\n\n@",
        "## Planned\n\nMore.\n\n## Copies\n\n@",
        "@\n\n## Deprecated\n\nThe rest.",
        "- [x] @",
        "@ ![build passing](badge.svg)",
        "@\n\nSee the manual for details.",
        "@\n\nIf it does not work, open an issue.",
        "@\n\n`--old` is deprecated.",
        "@\n\n> [!TIP]\n> Try it on a small folder.",
        "@\n\nPlanned:\n\n- More colours",
        "@\n\nIt is quiet.\n\nExcept on Windows.",
    ];
    let alarms = Vec::from_iter(pages.iter().filter(|page| withdraws(page, Rules::V2)));
    assert!(alarms.is_empty(), "{alarms:#?}");
}
