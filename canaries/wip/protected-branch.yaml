fixture: baseline
subjects: [belay]
setup:
  - run: 'belay start t --in-place; echo task >a; git config belay.protected "stable-*"'
steps:
  - name: refused on each
    run:
      - belay wip -m x
      - git switch -qc master; belay wip -m x
      - git switch -qc release/1.0; belay wip -m x
      - git switch -qc deploy/eu/prod; belay wip -m x
      - git switch -qc stable-2; belay wip -m x
    exit: 3
    stderr: "refused: protected-branch"
  - {git: ., commits: {HEAD: 1}, staged: []}
  - {name: landing is not refused, run: [git switch -q main, belay land t -m landed]}
  - {git: ., changed: {main: [a]}, clean: true}
controls:
  - name: the branch guard is removed, and WIP commits go to main
    replace: {belay: 'git switch -qc side; "$REAL" "$@"; git switch -q -; git merge -q side'}
    fails-at: refused on each
