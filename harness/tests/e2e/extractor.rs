//! What `docanary extract` takes for a promise. None of these sentences is in the training text.

use std::process::Output;

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use crate::support::Project;
use docanary::doc::{Document, Format};
use docanary::extract::{Extractor, units};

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

const CHINESE: &str = "\
# tuck

一个让整理变得愉快的小工具。欢迎大家试用！

## 用法

tuck 不会覆盖已有的归档。磁盘写满时，它以状态码 `4`
退出。详情请见维基。
";

const JAPANESE: &str = "\
# tuck

片付けが楽しくなる小さな道具です。ぜひお試しください！

## 使い方

tuck は既存のアーカイブを上書きしません。ディスクがいっぱいになると、ステータス `4` で
終了します。詳しくはウィキをご覧ください。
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
fn finds_the_promises_of_chinese_and_japanese_readmes() {
    let expected = [
        "tuck 不会覆盖已有的归档。",
        "磁盘写满时，它以状态码 4 退出。",
    ];
    assert_eq!(texts(CHINESE), expected);
    let traditional = "歡迎大家試用！預設不會覆寫舊的檔案。";
    assert_eq!(texts(traditional), ["預設不會覆寫舊的檔案。"]);
    let expected = [
        "tuck は既存のアーカイブを上書きしません。",
        "ディスクがいっぱいになると、ステータス 4 で終了します。",
    ];
    assert_eq!(texts(JAPANESE), expected);
}

#[test]
fn code_that_follows_does_not_hide_a_plain_promise() {
    for promise in [
        "It never deletes your notes.",
        "It always writes a copy first:",
        "Only the owner can delete a page.",
        "By default it waits ten seconds:",
        "它只读取当前目录：",
        "デフォルトでは 10 秒待ちます:",
    ] {
        let page = format!("# tuck\n\n{promise}\n\n```console\n$ tuck\n```\n");
        assert_eq!(texts(&page), [promise]);
    }
    assert_eq!(
        texts("To install only the library, run:\n\n```\nmake\n```\n"),
        [""; 0]
    );
}

#[test]
fn a_project_keeps_the_extractor_that_it_had() {
    let project = Project::empty();
    project.write("README.md", "欢迎使用。它从不覆盖文件。\n");
    for (settings, is_found) in [
        ("", false),
        ("version: 2\nextractor: 1\n", false),
        ("version: 2\n", true),
        ("extractor: 2\n", true),
    ] {
        project.write("docanary.yaml", settings);
        for args in [&["extract"][..], &["extract", "README.md"]] {
            let run = project.docanary(args).success();
            let Output { stdout, stderr, .. } = run.get_output();
            assert_eq!(
                stdout == "README.md:1: 它从不覆盖文件。\n".as_bytes(),
                is_found,
                "{settings}"
            );
            assert_eq!(stderr.is_empty(), is_found, "{settings}");
        }
    }
}

#[test]
fn a_language_that_the_model_lacks_is_named() {
    let warning = |text: &str| {
        let project = Project::empty();
        let run = project.write("a.md", text).docanary(&["extract", "a.md"]);
        String::from_utf8(run.success().get_output().stderr.clone()).unwrap()
    };
    for text in [
        "Программа никогда не удаляет `notes.txt`.",
        "Το πρόγραμμα δεν διαγράφει ποτέ τις σημειώσεις σας.",
        "โปรแกรมจะไม่ลบบันทึกของคุณ",
        "Das Programm löscht niemals Ihre Notizen. Es speichert immer zuerst eine Kopie der Datei.",
        "El programa nunca borra tus notas. Siempre guarda una copia antes de cambiar un archivo.",
        "Le programme ne supprime jamais vos notes. Il garde toujours une copie avant de modifier un fichier.",
    ] {
        assert!(
            warning(text).contains("does not know this language"),
            "{text}"
        );
    }
    let terse = "- Fast incremental backups\n- Simple configuration via environment variables\n";
    let credits = "Thanks to Zoë, José and the others.\n\nРусский\n";
    for text in [
        ENGLISH,
        KOREAN,
        CHINESE,
        JAPANESE,
        terse,
        credits,
        "Run make install as root.",
        "",
    ] {
        assert_eq!(warning(text), "", "{text}");
    }
}

#[test]
fn what_a_ci_runner_would_obey_is_broken() {
    let promise = "It never deletes a ##[error] file.";
    let project = Project::empty();
    project.write("a.md", promise);
    for args in [&["extract", "a.md"][..], &["extract", "--json", "a.md"]] {
        let run = project.docanary(args).success();
        run.stdout(contains("never deletes").and(contains("##[").not()));
    }
    assert_eq!(texts(promise), [promise]);
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    for clean in [ENGLISH, KOREAN, CHINESE, JAPANESE] {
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
fn the_description_in_an_option_list_is_a_promise() {
    let page = ".TH TUCK 1\n.SH OPTIONS\n.TP\n\\fB\\-\\-prune\\fR\nremove empty folders\n";
    let found = extract("tuck.1", page);
    assert!(found.iter().any(|it| it.text == "remove empty folders"));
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
        source in r"([-*`|#:.,()\[\]'\n ]|\n\n|\| - \|\n|1\. |note |that |if |is |never |runs |은 |는|않습니다|。|「|」|不会|削除|します|\PC){0,60}"
    ) {
        let document = Document::new("a.md", source.as_bytes(), Format::Markdown).unwrap();
        let units = units(&document, Extractor::NEWEST);
        prop_assert!(units.iter().all(|unit| source.get(unit.span.clone()).is_some()));
        prop_assert!(units.is_sorted_by_key(|unit| unit.span.start));
        prop_assert!(Extractor::NEWEST.promises(&document).iter().all(|promise| units.contains(promise)));
    }
}
