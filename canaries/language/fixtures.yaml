fixture: judge
subjects: [docanary]
steps:
  - write:
      fixtures/folder/a.txt: x
      fixtures/shared.yaml: "{env: {A: a}, setup: [{run: printf 1 >log}]}"
      fixtures/needy.yaml: "needs: [no-such-program]"
      fixtures/lenient.yaml: "{needs: [sh], optional: not everywhere}"
      fixtures/excused.yaml: "{needs: [no-such-program], optional: not everywhere}"
      fixtures/hasty.yaml: "timeout: 50ms"
  - run: |
      judge --no-controls <<'END'
      PASS [{run: ls -A, stdout: {is: ''}}]
      PASS {fixture: folder, steps: [{git: ., commits: {main: 1}, changed: {main: [a.txt]}}]}
      PASS {fixture: shared, env: {B: $A}, setup: [{run: printf $B >>log}], steps: [{file: log, is: 1a}]}
      NOT_RUN {fixture: needy, steps: [{run: 'true'}]}
      FAIL {fixture: hasty, steps: [{run: sleep 0.1}]}
      PASS {fixture: hasty, timeout: 60s, steps: [{run: sleep 0.1}]}
      NOT_RUN {fixture: excused, steps: [{run: 'true'}]}
      NOT_RUN {fixture: lenient, needs: [no-such-program], steps: [{run: 'true'}]}
      END
  - {run: docanary verify c7, stdout: The gate holds}
  - {run: docanary verify c8, exit: 1}
