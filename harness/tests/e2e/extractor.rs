//! What `docanary extract` takes for a promise. None of these sentences is in the training text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::support::Project;
use docanary::doc::{Document, Format};
use docanary::extract::{promises, units};

const ENGLISH: &str = "\
# tuck

A delightful way to put things away. We wrote it over a rainy weekend.

## Install

Download the archive and unpack it.

## Use

tuck never overwrites an existing archive. If the disk is full, it exits
with status 4. See the wiki for more.

| Option | Effect |
| --- | --- |
| `--keep` | Leave the originals in place |

## Reporting a vulnerability

We will answer within two days.
";

const KOREAN: &str = "\
# tuck

파일 정리가 즐거워지는 가벼운 도구입니다.

## 설치

아래 명령으로 package를 설치합니다.

```sh
npm install tuck
```

## 동작

기존 archive는 덮어쓰지 않습니다. 디스크가 가득 차면 **종료 코드 `4`**를 반환합니다.
궁금한 점은 이슈로 남겨 주세요.
";

#[derive(Deserialize)]
struct Promise {
    line: usize,
    start: usize,
    end: usize,
    text: String,
}

fn extract(name: &str, content: impl AsRef<[u8]>) -> Vec<Promise> {
    let project = Project::empty();
    let run = project
        .write(name, content)
        .docanary(&["extract", "--json", name]);
    serde_json::from_slice(&run.success().get_output().stdout).unwrap()
}

fn texts(markdown: &str) -> Vec<String> {
    let found = extract("README.md", markdown).into_iter();
    found.map(|promise| promise.text).collect()
}

#[test]
fn finds_the_promises_of_an_english_readme() {
    let expected = [
        "tuck never overwrites an existing archive.",
        "If the disk is full, it exits with status 4.",
        "--keep | Leave the originals in place",
    ];
    assert_eq!(texts(ENGLISH), expected);
}

#[test]
fn finds_the_promises_of_a_korean_readme() {
    let expected = [
        "기존 archive는 덮어쓰지 않습니다.",
        "디스크가 가득 차면 종료 코드 4를 반환합니다.",
    ];
    assert_eq!(texts(KOREAN), expected);
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    for clean in [ENGLISH, KOREAN] {
        let expected = texts(clean);
        assert_eq!(
            texts(&format!("\u{feff}{}", clean.replace('\n', "\r\n"))),
            expected
        );
        assert_eq!(texts(&clean.nfd().collect::<String>()), expected);
        assert_eq!(texts(&clean.replace(". ", ".   ")), expected);
    }
}

#[test]
fn offsets_count_the_bytes_of_the_file() {
    let source = "\u{feff}# 도구\r\n\r\nHello. It **never** deletes\r\nyour files. Bye.\r\n";
    let [found] = &extract("a.md", source)[..] else {
        panic!("expected one promise");
    };
    assert_eq!(
        &source[found.start..found.end],
        "It **never** deletes\r\nyour files."
    );
    assert_eq!(found.line, 3);
}

#[test]
fn a_plain_promise_is_found_under_any_heading() {
    for heading in [
        "Privacy",
        "Install",
        "License",
        "Contributing",
        "Credits",
        "라이선스",
    ] {
        for promise in [
            "tuck never sends your files anywhere.",
            "Old archives are deleted automatically after 30 days.",
            "tuck은 사용자의 파일을 절대 삭제하지 않습니다.",
        ] {
            assert_eq!(
                texts(&format!("# tuck\n\n## {heading}\n\n{promise}\n")),
                [promise],
                "{heading}"
            );
        }
    }
}

#[test]
fn the_setting_decides_what_wording_leaves_open() {
    let found = |above: &str| texts(&format!("# tuck\n\n{above} Remove empty folders\n")).len();
    assert_eq!(found("## `--prune`\n\n"), 1);
    assert_eq!(found("## Roadmap\n\n-"), 0);
}

#[test]
fn hidden_text_and_code_promise_nothing() {
    let promise = "It never deletes your files.";
    let markdown =
        format!("# {promise}\n\n<!-- {promise} -->\n\n```\n{promise}\n```\n\n~~{promise}~~\n");
    assert_eq!(texts(&markdown), [""; 0]);
}

#[test]
fn strings_of_an_interface_are_read() {
    let json = r#"{"ok": "Continue", "note": "Your password is never stored."}"#;
    let found = extract("strings.json", json);
    assert_eq!(
        Vec::from_iter(found.iter().map(|p| &p.text)),
        ["Your password is never stored."]
    );
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        cases: 64,
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_gives_ordered_spans_of_its_source(
        source in r"([-*`|#:.,()\[\]'\n ]|\n\n|\| - \|\n|1\. |note |that |if |is |never |runs |은 |는|않습니다|\PC){0,60}"
    ) {
        let document = Document::new("a.md", source.as_bytes(), Format::Markdown).unwrap();
        let units = units(&document);
        prop_assert!(units.iter().all(|unit| source.get(unit.span.clone()).is_some()));
        prop_assert!(units.is_sorted_by_key(|unit| unit.span.start));
        prop_assert!(promises(&document).iter().all(|promise| units.contains(promise)));
    }
}
