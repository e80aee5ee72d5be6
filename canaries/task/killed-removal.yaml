# Both commands are killed after the worktree has left its path, and before its files are deleted.
fixture: task-to-kill
subjects: [belay]
os: [linux]
setup:
  - run: echo 'case $(pwd -P) in */.leaving-*) . ~/stop; esac' >~/on-clean
steps:
  - {run: belay land t -m work || exit, exit: 137}
  - {run: belay land t -m work, stderr: Finished `belay land t`}
  - {name: the work landed once, git: ., clean: true, worktrees: 1, commits: {main: 3}, changed: {main: [a, z]}}
  - {run: 'echo dropped >"$(belay start u)/a"; touch ~/armed; belay drop u || exit', exit: 137}
  - {run: belay checkpoint, stderr: Finished `belay drop u`}
  - {git: ., worktrees: 1, holds: dropped}
  - {run: find ~/.local/share/belay -name README.md, stdout: {is: ""}}
controls:
  - name: the second try lands deletions
    replace: {belay: '"$REAL" "$@" && git rm -q README.md && git commit -qm work'}
    fails-at: the work landed once
