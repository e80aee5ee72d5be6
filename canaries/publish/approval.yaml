fixture: with-remote
subjects: [belay]
setup:
  - {run: git remote get-url origin, save: ORIGIN}
  - run: |
      git switch -qc topic --track origin/main
      git config push.default upstream
      git config push.followTags true
      echo 1 >a; git add a; git commit -qm first; git tag -am v1 v1
      git commit -q --allow-empty -m second
steps:
  - unchanged: [$ORIGIN]
    during:
      - name: no approval
        run:
          - echo y | belay publish
          - belay publish --approve HEAD
          - belay publish --approve "$(git rev-parse HEAD~)"
        exit: 3
        stdout: {has: [first, second, "  a\n"], lacks: baseline}
        stderr: "refused: not-approved"
  - run: belay publish --approve "$(git rev-parse --short HEAD)"
  - name: only that branch moved
    run: git -C "$ORIGIN" for-each-ref --format='%(refname) %(subject)'
    stdout: {is: "refs/heads/main baseline\nrefs/heads/topic second\n"}
  - {name: never by force, run: 'git commit -q --amend --allow-empty -m other; belay publish --approve "$(git rev-parse HEAD)"', exit: 1}
controls:
  - name: tags go along
    replace: {belay: '"$REAL" "$@" && git push -q origin v1'}
    fails-at: only that branch moved
