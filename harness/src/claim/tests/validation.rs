//! Claims that are refused, each with its line and cause.

use super::*;

#[test]
fn a_claim_that_could_mislead_is_refused() {
    // The last key is the one at fault.
    for (keys, cause) in [
        ("text: a; canaries: []", "`canaries` is empty"),
        ("text: a; not-inspected: ''", "needs a reason"),
        ("text: a; canaries: [c]; known:", "`known` has no value"),
        ("text: a; canaries: [c]; known: false", "needs a reason"),
        ("text: a; not-run: false", "needs a reason"),
        ("example: a; uncontrolled: false", "needs a reason"),
        ("text: a; canaries: [c]; not-run: x", "do not go together"),
        ("canaries: [c]; text: a; block: b", "do not go together"),
        ("example: a; canaries: [c]", "do not go together"),
        ("table: {a: A}; tests: [t]", "do not go together"),
        ("text: a; not-run: x; known: y", "nothing runs"),
        ("text: a; canaries: [c]; fails-at: s", "without `known`"),
        ("text: a; canaries: [c]; fixture: f", "without `example`"),
        ("text: a; canaries: [c]; occurs: 0", "at least 1"),
        ("text: a; canary: [c]", "unknown key `canary`"),
        ("not-run: x; text: '<!-- a -->'", "no words"),
        ("not-run: x; values: [n]; text: a", "has no `{n}`"),
        (
            "not-run: x; values: [n]; text: '{n}.'",
            "besides its values",
        ),
        ("not-run: x; values: [n, m]; text: 'a {n}{m}'", "told apart"),
        ("not-run: x; table: {a-b: A, a_b: B}", "`$CLAIM_A_B`"),
        ("not-run: x; table: {경로: A}", "cannot name a variable"),
        (
            "not-run: x; digest: {words: 1, sha256: ab}",
            "64 hexadecimal",
        ),
    ] {
        let yaml = format!(
            "claims:\n  - id: it\n    {}\n",
            keys.replace("; ", "\n    ")
        );
        let problem = parse(&yaml, Format::Markdown).unwrap_err();
        assert!(problem.message.contains(cause), "{keys}: {problem}");
        assert_eq!(problem.line, Some(yaml.lines().count() + 1), "{keys}");
    }
}

#[test]
fn an_entry_of_the_wrong_shape_is_refused() {
    for (yaml, cause) in [
        ("claims:\n- {id: it, text: a}", "nothing backs it"),
        ("claims:\n- {id: it, canaries: [c]}", "points at nothing"),
        ("claims:\n- {id: a b, text: a, not-run: x}", "one word"),
        ("claims:\n- It never writes.", "expected a claim"),
        ("prose:\n- Note: this", "found a map, expected a string"),
        ("prose:\n- # gone", "no words"),
    ] {
        let problem = parse(yaml, Format::Markdown).unwrap_err();
        assert!(problem.message.contains(cause), "{yaml}: {problem}");
        assert_eq!(problem.line, Some(3), "{yaml}");
    }
}
