fixture: baseline
subjects: [belay]
setup:
  - write:
      .gitattributes: "*.nb filter=strip\nREADME.md merge=ours\n"
      x.nb: "old\nmy output\n"
  - run: |
      git config filter.strip.clean 'sed /output/d'
      git config merge.ours.driver true
      git add .
      git commit -qm notebook
      belay start t
    save: TASK
  - run: |
      echo main >README.md
      git commit -qam main
      mkdir -p .git/hooks
      echo 'git rm -q --cached notes' >.git/hooks/pre-commit
      chmod +x .git/hooks/pre-commit
      cd "$TASK"
      printf 'new\nits output\n' >x.nb
      echo merged away >README.md
      echo unstaged >notes
steps:
  - {run: belay land t -m x}
  - {file: x.nb, is: "new\n"}
  - {run: belay diff 1 x.nb, stdout: +my output}
  - {run: cat ~/.local/share/belay/aside/*/checkout/x.nb, stdout: my output}
  - run: cat ~/.local/share/belay/aside/*/{x.nb,notes,README.md}
    stdout: {is: "new\nits output\nunstaged\nmerged away\n"}
