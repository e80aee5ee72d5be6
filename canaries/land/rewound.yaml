fixture: baseline
subjects: [belay]
setup:
  - run: |
      echo regret >lost; git add lost; git commit -qm regret
      echo task >"$(belay start t)/a"
      git reset -q --hard HEAD~
steps:
  - run: belay land t -m landed
  - {name: only the task's change, git: ., commits: {main: 2}, changed: {main: [a]}}
controls:
  - name: a plain squash
    replace: {belay: 'git merge -q --squash belay/t && git commit -qm landed'}
    fails-at: only the task's change
