subjects: [docanary]
fixture: claim-project
steps:
  - run: |
      echo '  - {id: keeps, text: It keeps three old copies., canaries: [passes]}' >> claims/readme.yaml
      echo '  - {id: logs, text: Each run is logged., canaries: [passes]}' >> claims/readme.yaml
  - write:
      README.md: "It doesn't write to any files. It keeps four old copies. Every run is logged.\n"
  - {run: docanary accept keeps, stdout: {has: [three, four, "read again: canaries/passes.yaml"]}}
  - {run: docanary check, exit: 1, stdout: "1 matched, 2 stale"}
  - run: docanary accept --all
  - {run: docanary check, stdout: 3 matched}
  - name: a reversed sentence, and reworded prose
    run: |
      echo 'version: 2' >> docanary.yaml
      printf 'doc: README.md\nprose: [Thanks to our frends.]\n' > claims/thanks.yaml
      echo "It does write to any files. It keeps four old copies. Every run is logged. Thanks to our friends." > README.md
      docanary accept --all
    stderr: gained or lost a negation
  - {file: claims/thanks.yaml, lacks: frends}
  - {run: docanary check, stdout: "3 matched, 0 stale, 0 unclaimed"}
  - name: a negation that is added
    run: sed -i.old 's/does write/does not write/' README.md; docanary accept writes
    stderr: gained or lost a negation
  - run: rm claims/thanks.yaml
  - write: {README.md: "Something else.\n"}
  - unchanged: [claims]
    during:
      - {run: docanary accept keeps, exit: 1, stderr: cannot rebind}
  - run: |
      echo '  - {id: unseen, text: It is quick., not-inspected: later}' >> claims/readme.yaml
      echo 'prose: [Thanks to Ada., Something else.]' >> claims/readme.yaml
  - run: docanary accept --prune
  - {file: claims/readme.yaml, has: [keeps, Something else.], lacks: [unseen, Ada]}
