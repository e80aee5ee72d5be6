fixture: baseline
subjects: [belay]
setup:
  - run: belay checkpoint; echo edited >README.md; echo typed >mine
steps:
  - name: the second rollback undoes the first
    unchanged: [.]
    during:
      - run: belay rollback 1 --yes
      - {git: ., clean: true}
      - run: belay rollback 1 --yes
controls:
  - name: the present state goes to a store that is thrown away
    replace: {belay: 'copy=$(mktemp -d); cp -R ~/.local/share/belay/. "$copy"; BELAY_HOME=$copy exec "$REAL" "$@"'}
    fails-at: the second rollback undoes the first
