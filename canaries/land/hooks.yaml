fixture: baseline
subjects: [belay]
setup:
  - write:
      .git/hooks/pre-commit:
        mode: 755
        text: |
          #!/bin/sh
          test "$(git branch --show-current)" = TICKET-1 || exit 1
          sed -i 's/ *$//' $(git diff --cached --name-only)
          if test -e ~/strict; then git diff --quiet; else git add -u; fi
  - run: git switch -qc TICKET-1; belay run t -- sh -c 'echo "one " >a'
steps:
  - run: belay land t -m a
  - {git: ., clean: true}
  - {run: git show HEAD:a, stdout: {is: "one\n"}}
  - {run: belay start u, save: TASK}
  - {run: 'touch ~/strict; echo "two " >"$TASK/b"; belay land u -m b', exit: 3, stderr: "refused: check-failed"}
  - {file: $TASK/b, is: "two\n"}
  - run: belay land u -m b
  - {git: ., clean: true, changed: {HEAD: [b]}}
