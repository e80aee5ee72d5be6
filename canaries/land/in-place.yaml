fixture: task-in-place
subjects: [belay]
setup:
  - run: |
      git init -q --bare ../origin
      git remote add origin ../origin
      echo 1 >a; belay wip -m pushed; git push -q origin topic
      echo 2 >b; belay wip -m b; echo 3 >c; belay wip -m c
steps:
  - run: 'echo mine >m; git add m; git commit -qm mine m'
  - {name: another's commit is on top, run: belay land t -m landed, exit: 3, stderr: "refused: conflict"}
  - run: ['git reset -q --soft HEAD~; git rm -qf m', belay land t -m landed]
  - name: the pushed commit stays
    git: .
    commits: {topic: 3, origin/topic..topic: 1}
    changed: {topic: [b, c]}
    subjects: {topic: {has: [landed, "wip(agent): pushed"]}}
    staged: [README.md]
    branch: topic
controls:
  - name: pushed commits are squashed too
    replace: {belay: 'git update-ref -d refs/remotes/origin/topic; "$REAL" "$@"; code=$?; git fetch -q; exit $code'}
    fails-at: the pushed commit stays
