fixture: judge
subjects: [docanary]
steps:
  - run: |
      echo 'version: 2' >>docanary.yaml
      judge --no-controls <<'END'
      FAIL {env: {E: ''}, steps: [{file: $E/a, absent: true}]}
      FAIL {env: {E: ''}, steps: [{run: 'true', stdout: {lacks: $E}}]}
      ERROR [{file: $UNSET/a, absent: true}]
      ERROR [{run: 'true', stdout: {lacks: $UNSET}}]
      PASS [{run: echo b, env: {T: a}, stdout: {lacks: $T}}]
      FAIL [{run: echo a, env: {T: a}, stdout: {lacks: $T}}]
      FAIL [{run: 'printf "\e[1ma\e[0mb"', stdout: {lacks: ab}}]
      FAIL [{run: cat <missing, exit: 1}]
      FAIL [{run: no-such-program | false, exit: 1}]
      FAIL [{run: '(echo $UNSET) || exit 1', exit: 1}]
      FAIL [{run: 'false (', exit: 2}]
      PASS [{run: cat <missing, exit: 1, stderr: No such file}]
      FAIL [{run: '! no-such-program'}]
      FAIL [{run: 'if no-such-program; then exit 1; fi'}]
      FAIL [{run: '! grep a missing'}]
      FAIL [{run: 'if grep a missing; then exit 1; fi'}]
      END
