fixture: task-worktree
subjects: [belay]
setup:
  - run: echo work >"$TASK/a"; belay checkpoint; mkdir ../project
steps:
  - run: mv .git README.md ../project
  - {run: belay status, in: ../project, stdout: t (worktree)}
  - {run: belay land t -m a, in: ../project}
  - {file: ../project/a, is: "work\n"}
  - {name: no checkpoint at the new path, run: belay log --json, in: ../project, stdout: {is: "[]"}}
  - {name: the old path has it, run: belay log --json, stdout: '"number": 1'}
  - name: land alone is enough too
    run: cd ../project; echo more >"$(belay start u)/b"; cd ..; mv project renamed; cd renamed; belay land u -m b
  - {file: ../renamed/b, is: more}
