fixture: baseline
subjects: [belay]
setup:
  - run: |
      git config --global protocol.file.allow always
      git clone -q . ~/lib; git submodule -q add ~/lib; git commit -qm lib
      for name in left staged; do git -C "$(belay start $name)" submodule -q update --init; done
      git -C lib commit -q --allow-empty -m newer; git commit -qam update
      left=$(belay start left); staged=$(belay start staged)
      cd "$left"; git merge -q main; touch a
      cd "$staged"; git merge -q main; git add lib
steps:
  - run: belay land left -m a; belay land staged -m back
  - {name: only the staged one lands, git: ., changed: {main~: [a], main: [lib]}}
controls:
  - name: whatever differs is taken
    replace: {belay: 'git -C "$("$REAL" start "$2")" add -A; exec "$REAL" "$@"'}
    fails-at: only the staged one lands
