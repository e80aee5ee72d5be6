//! Edits to each way in which people write a list or a scalar.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::yaml::route;

fn edited(text: &str, edit: impl Fn(&mut Editor) -> Result<()>) -> Result<String> {
    let source = Source::new("a.yaml", text)?;
    let mut editor = Editor::new(&source);
    edit(&mut editor)?;
    Ok(editor.finish()?.text)
}

#[test]
fn items_join_a_list_in_its_own_style() {
    let item = || Item::Map(vec![("id", "n".into()), ("k", "v".into())]);
    for (before, after) in [
        ("d: x", "d: x\nl:\n  - id: n\n    k: v"),
        (
            "d: x # c\n...\n",
            "d: x # c\nl:\n  - id: n\n    k: v\n...\n",
        ),
        ("l: # c\nd: x\n", "l: # c\n  - id: n\n    k: v\nd: x\n"),
        ("l: [] # c\n", "l: # c\n  - id: n\n    k: v\n"),
        ("l: ~\n", "l:\n  - id: n\n    k: v\n"),
        ("l: [ # c\n ]\n", "l: [ # c\n   {id: n, k: v}]\n"),
        ("l: [a, b,] # c\n", "l: [a, b,\n  {id: n, k: v},] # c\n"),
        (
            "l:\n- [a] # c\n  # mine\n\n# next\nd: x\n",
            "l:\n- [a] # c\n  # mine\n- id: n\n  k: v\n\n# next\nd: x\n",
        ),
        (
            "l: &l\n    - >\n      a\n\nd: x\n",
            "l: &l\n    - >\n      a\n    - id: n\n      k: v\n\nd: x\n",
        ),
        (" d: x\n", " d: x\n l:\n   - id: n\n     k: v\n"),
        ("{\"d\": \"x\"}", "{l: [{id: n, k: v}], \"d\": \"x\"}"),
        (
            "l:\r\n  - a\r\n",
            "l:\r\n  - a\r\n  - id: n\r\n    k: v\r\n",
        ),
    ] {
        let found = edited(before, |editor| editor.append(&[], "l", &[item()]));
        assert_eq!(found.as_deref(), Ok(after), "{before:?}");
    }
    let alias = edited("a: &a []\nl: *a\n", |editor| {
        editor.append(&[], "l", &[item()])
    });
    assert_eq!(alias.unwrap_err().line, Some(2));
}

#[test]
fn a_scalar_changes_and_its_comments_stay() {
    for (before, after) in [
        ("t: 'a' # c\n", "t: new # c\n"),
        ("{t: a, u: b}", "{t: new, u: b}"),
        ("t: a\n  b\nu: c\n", "t: new\nu: c\n"),
        ("t: >- # c\n  a\n\n# d\nu: b\n", "t: new # c\n\n# d\nu: b\n"),
        ("t: &x a\nu: *x\n", "t: &x new\nu: *x\n"),
    ] {
        let found = edited(before, |editor| editor.set(&route!["t"], "new"));
        assert_eq!(found.as_deref(), Ok(after), "{before:?}");
    }
}

#[test]
fn items_leave_a_list_and_their_neighbours_stay() {
    for (before, after) in [
        ("l:\n- a\n# c\n- b # d\n- e", "l:\n# c\n- b # d"),
        (
            "l:\r\n  -\r\n    k: v # c\r\n  - b\r\n  - >\r\n    e\r\nd: x\r\n",
            "l:\r\n  - b\r\nd: x\r\n",
        ),
        ("l: [a, b, {k: v}] # c\n", "l: [b, ] # c\n"),
    ] {
        let found = edited(before, |editor| {
            [0, 2]
                .into_iter()
                .try_for_each(|at| editor.remove(&route!["l"], at))
        });
        assert_eq!(found.as_deref(), Ok(after), "{before:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_reads_back(text in "(\\PC|[ :#'\"\\\\,\\[{\t\n\u{85}\u{2028}\u{feff}a1]){0,12}|No|1e3|a: b") {
        let yaml = format!("- {0}\n- [{0}]\n", scalar(&text));
        let read: serde_json::Value = Source::new("a", yaml).unwrap().parse().unwrap();
        prop_assert_eq!(read, serde_json::json!([text, [text]]));
    }
}
