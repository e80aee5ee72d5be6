fixture: baseline
subjects: [belay]
setup:
  - run: |
      seq 20 >list; seq 30 50 >old-name; git add .; git commit -qm lists; git branch topic
      sed -i 1s/.*/upstream/ list; git mv old-name new-name; git commit -qam upstream
      git switch -q topic; echo mine | tee -a list old-name
      belay run t -- touch a
      git rebase --autostash main
steps:
  - run: belay land t -m work
  - {git: ., changed: {topic: [a]}}
  - {run: git status --short, stdout: {is: " M list\n M new-name\n"}}
