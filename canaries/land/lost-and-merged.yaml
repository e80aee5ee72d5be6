fixture: baseline
subjects: [belay]
setup:
  - run: |
      merged=$(belay start merged); rebased=$(belay start rebased)
      touch kept regret; git add .; git commit -qm regret
      git -C "$merged" merge -q main; git -C "$rebased" merge -q main
      git rm -q regret; git commit -q --amend --no-edit
      cd "$merged"; touch a; belay wip -m a; git merge -q --no-edit main; test -e regret
      cd "$rebased"; touch b; belay wip -m b; git rebase -q main; test -e regret
steps:
  - run: belay land merged -m a; belay land rebased -m b
  - {name: only the tasks' changes, git: ., changed: {main~: [a], main: [b]}}
controls:
  - name: a plain squash
    replace: {belay: 'git merge -q --squash "belay/$2" && git commit -qm landed'}
    fails-at: only the tasks' changes
