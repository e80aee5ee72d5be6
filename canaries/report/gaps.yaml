fixture: report-project
subjects: [docanary]
steps:
  - run: |
      printf '\nIt sings.\n' >> README.md
      echo '  - {id: sings, text: It sings., not-run: no speaker}' >> claims/readme.yaml
  - run: docanary verify 2>&1
    stdout: {has: [PASS greets, 2 declared gaps], lacks: [waves, sings]}
