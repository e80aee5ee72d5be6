//! What site generators add to Markdown.

use super::*;

#[test]
fn tags_and_emoji_codes_show_no_words() {
    let cases = [
        (":rocket: a :white_check_mark:", "🚀 a ✅"),
        (
            "Use :memory:, a:x:b or `:x:`.",
            "Use :memory:, a:x:b or :x:.",
        ),
        (
            "a\n{: .note #b }\n\nIt gives {:ok, c}.",
            "a / It gives {:ok, c}.",
        ),
        ("{% hint style=\"a_b_c\" %}\na\n{% endhint %}", "a"),
        (
            "{{< hint >}}\na\n{{< /hint >}}\n\n{{<b>}}\n\n{{% c *d* %}}e",
            "a / e",
        ),
        (
            "{% comment %}\n\nIt never runs.\n\n{% endcomment %}\n\na",
            "a",
        ),
        ("See {ref}`a` and {b}.", "See a and {b}."),
    ];
    assert_reads(Format::Markdown, &cases);
}

#[test]
fn myst_directives_are_text_or_code_by_their_name() {
    let source = "````{warning} It *locks*.\n:class: a\n\n```{code-block} console\n:linenos:\n$ b\n```\n\
        c\n````\n```{python}\nd\n```\n```{include} e.md\n```";
    let document = markdown(source);
    assert_eq!(text(&document), "It locks. / c");
    assert_eq!(labels(&document), [("warning", 0..2)]);
    assert_eq!(code(&document), [("console", "$ b\n"), ("{python}", "d\n")]);
    assert_eq!(includes(&document), [("e.md", 13)]);
}

#[test]
fn version_1_reads_them_as_it_always_did() {
    let source = ":rocket: a {: .b }\n\n```{note}\nc\n```";
    assert_reads(Format::MarkdownV1, &[(source, ":rocket: a {: .b }")]);
}

#[test]
fn a_placeholder_that_reads_as_a_tag_gets_one_warning() {
    let source =
        "a<br> <kbd>b</kbd> `<C>` \\<D> <img src=e>\n\nIt reads <SOURCE>.\n\nAnd <SOURCE>.";
    let document = markdown(source);
    assert_eq!(warned_lines(&document), [3]);
    assert!(document.warnings[0].message.contains("`<SOURCE>`"));
}

#[test]
fn a_liquid_comment_that_is_never_closed_gets_a_warning() {
    assert_eq!(warned_lines(&markdown("a\n\n{% comment %}\n\nb")), [3]);
}
