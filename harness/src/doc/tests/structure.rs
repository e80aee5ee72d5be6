//! Sections, lists, tables and code blocks.

use super::*;

/// The text of the blocks of each group that has several.
fn groups(source: &str) -> Vec<String> {
    let document = markdown(source);
    let groups = document.blocks.chunk_by(|a, b| a.group == b.group);
    let several = groups.filter(|group| group.len() > 1);
    several
        .map(|group| group.iter().map(|block| &*block.text).collect())
        .collect()
}

fn cells(source: &str) -> Vec<String> {
    let document = markdown(source);
    let table = &document.tables[0];
    let rows = std::iter::once(&table.headers).chain(&table.rows);
    let texts =
        |row: &Vec<usize>| -> Vec<_> { row.iter().map(|&at| &*document.blocks[at].text).collect() };
    rows.map(|row| texts(row).join(",")).collect()
}

#[test]
fn sections_of_one_name_are_told_apart() {
    let document = markdown("# A\n## Limits\nx\n\nB\n=\n### C\n<h2>Limits</h2>\n\ny");
    let [x, y] = [2, 6].map(|at| document.blocks[at].section);
    assert_eq!(document.heading_path(x), ["A", "Limits"]);
    assert_eq!(document.heading_path(y), ["B", "Limits"]);
}

#[test]
fn a_list_takes_in_the_paragraph_that_leads_into_it() {
    assert_eq!(
        groups("a\n\n**b:**\n\n- c\n  1. d\n\n  e\n- f\n\ng"),
        ["b:cdef"]
    );
    assert_eq!(groups("a.\n- b\n- c\n\n# d:\n- e"), ["bc"]);
    assert_eq!(groups("a:\n<ul><li>b<li>c</ul>\n\nd"), ["a:bc"]);
    assert_eq!(groups("a:\n\n|b|\n|-|\n|c|\n\nd"), ["bc"]);
    let document = markdown("a:\n- b\n  - c\n- d");
    let lead_ins: Vec<_> = document.blocks.iter().map(|block| block.lead_in).collect();
    assert_eq!(lead_ins, [None, Some(0), Some(1), Some(0)]);
}

#[test]
fn every_row_is_as_wide_as_the_headers() {
    let piped = "| A | *B* |\n|-|:-:|\n| `a\\|b` | c<br>d |\n| e |\n| | f | g |";
    assert_eq!(cells(piped), ["A,B", "a|b,c d", "e,", ",f"]);
    let tagged = "<table>\n<tr><th>A<th>B\n<tr><td>#</td><td><p>b</p><p>c</p></td></tr>\n\n<tr><td>\n\nd\n\n</td></tr></table>";
    assert_eq!(cells(tagged), ["A,B", "#,b c", "d,"]);
    assert_eq!(
        lines(&markdown("|a|b|\n|-|-|\n|c|\n|d|e|")),
        [1, 1, 3, 3, 4, 4]
    );
}

#[test]
fn a_table_without_headers_is_prose() {
    let document = markdown("<table><tr><td>a</td><td>b</td></tr></table>");
    assert!(document.tables.is_empty());
    assert_eq!(text(&document), "a / b");
}

#[test]
fn code_comes_without_margins_or_carriage_returns() {
    let sources = [
        "\n``` console\n$ a\n\n  b\n```",
        "\n> ```console title=\"x\"\n> $ a\n>\n>   b\n> ```",
        "- x\n  ~~~{.console}\n  $ a\n\n    b\n  ~~~",
        "!!! note\n    ```console\n    $ a\n\n      b\n    ```",
    ];
    for source in sources {
        let document = markdown(&source.replace('\n', "\r\n"));
        let code = &document.code[0];
        let found = (code.language(), &*code.body, code.line, code.body_line);
        assert_eq!(found, ("console", "$ a\n\n  b\n", 2, 3), "{source}");
        assert_eq!((document.code.len(), document.warnings.len()), (1, 0));
    }
    let document = markdown("<pre><code>$ a &amp;&amp; <b>b</b> & c\n</code></pre>");
    assert_eq!(document.code[0].body, "$ a && b & c\n");
}
