//! The facts of a `git` step.

use super::judged;

#[test]
fn history() {
    let side = "{run: 'git branch side main~; git tag -am t v1'}";
    judged(
        &[
            &format!(
                "{side}, {{git: ., commits: {{main: 2, side..main: 1, main..side: 0, v1: 2}}}}"
            ),
            "{git: ., subjects: {main: {is: \"second\\nfirst\"}, main~..main: {lacks: first}}}",
            "{run: git commit -q --allow-empty -m third}, {git: ., same-tree: [main, main~]}",
            "{git: ., changed: {main: [b.txt], main~: [a.txt]}}",
            "{run: 'git mv a.txt c; git commit -qm mv'}, {git: ., changed: {HEAD: [c, a.txt]}}",
            "{run: 'git rm -q a.txt; git commit -qm rm'}, {git: ., holds: one}",
        ],
        &[
            "{git: ., commits: {main: 3}}",
            "{git: ., commits: {nowhere: 0}}",
            "{git: ., commits: {main..nowhere: 0}}",
            "{git: ., subjects: {main: {lacks: first}}}",
            "{git: ., subjects: {nowhere: {lacks: first}}}",
            "{git: ., same-tree: [main, main~]}",
            "{git: ., same-tree: [nowhere, nowhere]}",
            "{git: ., changed: {main: []}}",
            "{git: ., changed: {main: [a.txt, b.txt]}}",
            "{run: 'echo three >c; git add c'}, {git: ., holds: three}",
            "{run: git reset -q --hard main~}, {git: ., holds: two}",
        ],
    );
}

#[test]
fn working_trees() {
    let worktree = "{run: git worktree add -q -b task ../task}";
    judged(
        &[
            "{git: ., clean: true, remotes: [], worktrees: 1, branch: main, staged: []}",
            "{run: 'echo c >.git/info/exclude; touch c'}, {git: ., clean: true}",
            "{run: 'touch c d; git add c'}, {git: ., clean: false, staged: [c]}",
            "{run: git remote add up ../up}, {git: ., remotes: [up]}",
            &format!("{worktree}, {{git: ../task, worktrees: 2, branch: task, clean: true}}"),
        ],
        &[
            "{run: mkdir plain}, {git: plain, clean: true}",
            "{git: nowhere, remotes: []}",
            "{run: touch c}, {git: ., clean: true}",
            "{run: echo uno >a.txt}, {git: ., clean: true}",
            "{git: ., clean: false}",
            "{run: git remote add up ../up}, {git: ., remotes: []}",
            &format!("{worktree}, {{git: ., worktrees: 1}}"),
            "{run: git checkout -q --detach}, {git: ., branch: main}",
            "{run: git rm -q a.txt}, {git: ., staged: []}",
        ],
    );
}

#[test]
fn an_intent_to_add_is_not_staged() {
    let intent = "{run: 'echo new >n; git add -N n'}";
    judged(
        &[&format!("{intent}, {{git: ., staged: []}}")],
        &[&format!("{intent}, {{git: ., staged: [n]}}")],
    );
}
