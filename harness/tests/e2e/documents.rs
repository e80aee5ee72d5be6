//! Edits to a document that must, and must not, change a verdict.

use docanary::doc::MAX_BYTES;
use predicates::str::contains;

use crate::support::{PROMISE, Project};

/// The greeter, with its promise at each `@` of this README.
fn with_readme(readme: &str) -> Project {
    let project = Project::greeter();
    project.write("README.md", readme.replace('@', PROMISE));
    project
}

#[test]
fn a_promise_is_found_wherever_a_reader_sees_it() {
    for readme in [
        "`greet`  **always**\n   prints [hello](/never).\n",
        "\u{feff}---\r\ntitle: Never writes\r\n---\r\n@\r\n",
        "# A\n## B\n````\n```\n````\n`<!--`\n\n> [!NOTE]\n> @\n",
        "!!! note\n\n    @\n",
        "<details><summary>More</summary>\n@\n</details>\n",
    ] {
        with_readme(readme).docanary(&["check"]).code(0);
    }
}

#[test]
fn a_promise_that_no_reader_sees_is_stale() {
    for readme in ["<!-- @ -->", "~~@~~", "```\n@\n```", "---\na: '@'\n---\n"] {
        let checked = with_readme(readme).docanary(&["check"]);
        checked.code(1).stdout(contains("STALE"));
    }
}

#[test]
fn an_intact_copy_does_not_vouch_for_an_edited_one() {
    let project = with_readme("## Limits\n\n@\n\n## Limits\n\n@\n");
    project.docanary(&["check"]).code(1);
    project.append("claims/readme.yaml", "    occurs: 2\n");
    project.docanary(&["check"]).code(0);
    project.edit("README.md", "always", "often");
    project.docanary(&["check"]).code(1);
}

#[test]
fn a_fence_that_swallows_a_promise_is_named() {
    let project = with_readme("# A\n\n```sh\ngreet\n\n@\n");
    let checked = project.docanary(&["check"]).code(1);
    checked
        .stderr(contains("README.md:3"))
        .stderr(contains("never closed"));
}

#[test]
fn no_carriage_return_reaches_an_example() {
    let readme = "@\n\n- Run:\n\n  ``` console\n  $ greet | \\\n      tr h j\n  je...\n  ```\n";
    let project = with_readme(&readme.replace('\n', "\r\n"));
    let example = "  - {id: jello, example: 'greet | tr h j'}\nprose: ['Run:']\n";
    project.append("claims/readme.yaml", example).verify(&[], 0);
    project.edit("README.md", "je...", "he...").verify(&[], 1);
}

#[test]
fn a_document_over_the_limit_is_refused() {
    let project = Project::greeter();
    let readme = std::fs::File::options()
        .append(true)
        .open(project.path("README.md"));
    readme.unwrap().set_len(MAX_BYTES as u64 + 1).unwrap();
    let checked = project.docanary(&["check"]).code(2);
    checked
        .stderr(contains("README.md"))
        .stderr(contains("over 16 MiB"));
}
