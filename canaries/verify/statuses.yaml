fixture: statuses
subjects: [docanary]
steps:
  - run: mv all/* claims; echo Stray. >SECURITY.md
  - {run: docanary verify, exit: 1}
  - run: grep -E '^      "(id|status)"' .docanary/receipt.json | cut -d'"' -f4 | paste -d= - -
    stdout:
      has: [PASS=PASS, NOT-INSPECTED=NOT INSPECTED, KNOWN=KNOWN, NOT-RUN=NOT RUN, FAIL=FAIL, STALE=STALE,
            VACUOUS=VACUOUS, ERROR=ERROR]
  - {file: .docanary/receipt.json, has: '"text": "Stray."'}
