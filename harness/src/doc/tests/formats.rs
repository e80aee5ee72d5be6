//! String files, plain text, encodings and limits.

use super::*;

fn refusal(bytes: impl AsRef<[u8]>, format: Format) -> String {
    let refused = Document::new("doc", bytes.as_ref(), format).map(drop);
    refused.unwrap_err().to_string()
}

#[test]
fn each_json_string_is_a_paragraph() {
    let source = r#"{"key": "It’s **left**\nas is", "n": 1,
        "list" : ["- a \"b\": c", "", {"d": "\ud83d\ude00 \uac00 <p>e</p>f"}, "\ud800"]}"#;
    let expected = "It's left as is / - a \"b\": c / 😀 가 e f / \\ud800";
    assert_reads(Format::Json, &[(source, expected), ("", "")]);
    let document = read(source, Format::Json);
    assert_eq!(written(&document, "left as"), r"**left**\nas");
    assert_eq!(written(&document, "😀 가"), r"\ud83d\ude00 \uac00");
    assert_eq!(lines(&document), [1, 2, 2, 2]);
}

#[test]
fn a_json_value_that_a_later_key_replaces_is_not_text() {
    let source = r#"{"a": {"b": "old"}, "b": "{kept}", "c": [{"b": "inner"}], "\u0061": "new"}"#;
    assert_reads(Format::Json, &[(source, "{kept} / inner / new")]);
}

#[test]
fn each_yaml_string_is_a_paragraph() {
    let source = "# no\n키: it is\n  plain # no\nb: [1, true, 'it''s', &x \"c\\td\\\n  e\"]\nf: >\n  g\n\n  h\ni: *x\n---\n- j";
    assert_reads(
        Format::Yaml,
        &[(source, "it is plain / it's / c de / g h / j")],
    );
    let document = read(source, Format::Yaml);
    assert_eq!(written(&document, "is plain"), "is\n  plain");
    assert_eq!(written(&document, "c de"), "c\\td\\\n  e");
    assert_eq!(lines(&document), [2, 4, 4, 7, 12]);
}

#[test]
fn plain_text_keeps_what_markdown_would_drop() {
    assert_reads(
        Format::Plain,
        &[
            (
                "Usage: a <FILE> [*.md]\n\n    b  `c`\n  d",
                "Usage: a <FILE> [*.md] / b c d",
            ),
            (
                "\x1b[1;4mUsage:\x1b[0m \x1b]8;;x\x1b\\a\x1b]8;;\x07 b",
                "Usage: a b",
            ),
            (
                "x();\n// It never\n// writes.\n//\n// b",
                "x(); It never writes. / b",
            ),
            (
                "x();\n/* It never\n * writes.\n */\ny();",
                "x(); It never writes. / y();",
            ),
            ("run NAME\n-- CMD", "run NAME -- CMD"),
        ],
    );
    assert_eq!(normalise("`a <FILE>`\n  b", Format::Plain), "a <FILE> b");
    let output = Document::new("help", b"a \xff b", Format::Plain).unwrap();
    assert_eq!(text(&output), "a \u{fffd} b");
}

#[test]
fn utf16_is_read_and_its_offsets_are_the_files() {
    let units = "\u{feff}# 😀\r\n\r\n가 b".encode_utf16();
    let bytes: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    let document = Document::new("doc", &bytes, Format::Markdown).unwrap();
    assert_eq!(text(&document), "😀 / 가 b");
    let span = document.blocks[1].whole_span();
    assert_eq!(
        [span.start, span.end].map(document.file_offsets()),
        [18, 24]
    );
}

#[test]
fn what_cannot_be_read_is_refused_with_its_line() {
    assert_eq!(
        refusal(b"a\ncaf\xe9", Format::Markdown),
        "doc:2: this is not UTF-8 text"
    );
    assert_eq!(
        refusal("[\n1,\n]", Format::Json),
        "doc:3: invalid JSON: expected value"
    );
    assert!(refusal("a: b\nc: d: e", Format::Yaml).starts_with("doc:2: invalid YAML"));
}

#[test]
fn limits_are_refusals() {
    let large = refusal(vec![b' '; MAX_BYTES + 1], Format::Plain);
    assert_eq!(large, "doc: over 16 MiB, the limit for a document");
    let endless = Document::read(Path::new("/dev/zero"), "doc").map(drop);
    assert_eq!(endless.unwrap_err().to_string(), large);

    let nested = |depth: usize| -> String {
        let markers = (0..depth).map(|level| "    ".repeat(level) + "!!! note\n");
        markers.collect::<String>() + &"    ".repeat(depth) + "a"
    };
    assert_eq!(text(&markdown(&nested(MAX_NESTING))), "a");
    let deep = refusal(nested(MAX_NESTING + 1), Format::Markdown);
    assert!(deep.starts_with("doc:18: nested over 16 levels"), "{deep}");
    assert_eq!(text(&markdown(&(">".repeat(20_000) + "a"))), "a");
}

#[test]
fn nested_marks_style_each_byte_once() {
    let document = markdown("a <b>b <b>c</b> `d`</b> e **f**");
    let strong = document.blocks[0].styled(Style::Strong).into_iter();
    let shown: String = strong.map(|is| if is { '^' } else { ' ' }).collect();
    assert_eq!(shown, "  ^^^^^   ^");
}
