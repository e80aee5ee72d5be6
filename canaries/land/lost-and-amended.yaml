fixture: baseline
subjects: [belay]
setup:
  - run: |
      echo regret >a; git add a; git commit -qm regret
      task=$(belay start t)
      git reset -q --hard HEAD~
      cd "$task"; echo work >>a; git commit -qa --amend --no-edit
steps:
  - {name: it is refused, run: belay land t -m work, exit: 3, stderr: {has: ["refused: conflict", amends]}}
  - {git: ., clean: true, commits: {main: 1}}
controls:
  - name: a plain squash
    replace: {belay: 'git merge -q --squash "belay/$2" && git commit -qm landed'}
    fails-at: it is refused
