//! Documents that would take more time or memory than their size suggests.

use super::*;

fn refusal(source: &str, format: Format) -> String {
    let refusal = Document::new("doc", source.as_bytes(), format).err();
    refusal.expect("a refusal").to_string()
}

#[test]
fn too_many_list_items_are_refused_at_the_line_that_passes_the_limit() {
    for (format, item) in [
        (Format::Markdown, "- a\n"),
        (Format::Rst, "- a\n"),
        (Format::Asciidoc, "* a\n"),
        (Format::Man, ".IP a\n"),
    ] {
        let said = refusal(&item.repeat(500_001), format);
        assert!(
            said.starts_with("doc:500001: over 1000000 blocks"),
            "{said}"
        );
    }
}

#[test]
fn what_calls_itself_is_refused() {
    for (format, source) in [
        (Format::Man, ".de a\n.a\n.a\n..\n.a"),
        (Format::Man, ".ds a \\\\*a\n\\*a"),
        (Format::Rst, "|a|\n\n.. |a| replace:: |a| |a|"),
        (Format::Rst, &format!("{}a", "- ".repeat(17))),
        (Format::Asciidoc, &format!("{}a", "> ".repeat(17))),
    ] {
        let said = refusal(source, format);
        assert!(said.contains("nested over 16 levels"), "{source}: {said}");
    }
}

#[test]
fn what_expands_without_measure_is_refused() {
    let long = "a".repeat(1 << 16);
    for (format, source) in [
        (
            Format::Man,
            format!(".ds a {long}\n{}", ".als b a\n".repeat(65)),
        ),
        (
            Format::Man,
            format!(".de X\n{long}\n..\n{}", ".X\n".repeat(65)),
        ),
        (
            Format::Rst,
            format!(".. |a| replace:: {long}\n\n{}", "|a| ".repeat(65)),
        ),
        (
            Format::Asciidoc,
            format!(":a: {long}\n:b: {}", "{a}".repeat(65)),
        ),
    ] {
        assert!(refusal(&source, format).contains("over 4 MiB"));
    }
}
