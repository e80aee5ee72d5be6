fixture: judge
subjects: [docanary]
steps:
  - run: |
      judge --no-controls --seed 7 <<'END'
      FAIL {for-all: {n: {int: [1, 8]}}, steps: [{run: test $N -lt 5}]}
      FAIL {for-all: {w: {choice: [a, b]}}, steps: [{run: test $W = a}]}
      FAIL {for-all: {f: file-name}, steps: [{run: 'test "${F#-}" = "$F"'}]}
      FAIL {for-all: {t: file-content}, steps: [{run: 'test -n "$T"'}]}
      PASS {for-all: {drawn: {int: [1, 999999999]}}, cases: 4, steps: [{run: 'true'}]}
      END
  - {file: .docanary/receipt.json, has: ['"N": "5"', '"seed": "7"']}
  - {run: grep DRAWN .docanary/receipt.json, save: FIRST}
  - run: docanary verify --no-controls --seed 7 c5
  - {file: .docanary/receipt.json, has: $FIRST}
  - run: docanary verify --no-controls --seed 8 c5
  - {file: .docanary/receipt.json, lacks: $FIRST}
