fixture: with-remote
subjects: [belay]
setup:
  - run: |
      echo uncommitted >"$(belay start one)/a"
      echo uncommitted >"$(belay start two)/b"
      echo moved >m; git add m; git commit -qm moved
      echo mine >>README.md; git add README.md; echo mine >notes
steps:
  - unchanged: [README.md, notes, m]
    during:
      - run: belay land one -m one
      - {git: ., changed: {main: [a]}, staged: [README.md]}
      - {file: a, is: "uncommitted\n"}
      - run: [git switch -qc other, belay land two -m two]
  - {git: ., branch: other, commits: {main: 4, other: 3}, changed: {main: [b]}, staged: [README.md]}
  - {name: nothing was pushed, run: git -C "$(git remote get-url origin)" log --all --format=%s, stdout: {is: "baseline\n"}}
controls:
  - name: landing pushes
    replace: {belay: '"$REAL" "$@" && git push -q origin main'}
    fails-at: nothing was pushed
