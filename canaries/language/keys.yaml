fixture: judge
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      NOT_RUN {needs: [no-such-program], steps: [{run: 'true'}]}
      NOT_RUN {os: [windows], steps: [{run: 'true'}]}
      PASS {needs: [git], os: [linux, macos], env: {A: b}, steps: [{run: test $A = b}]}
      ERROR {setup: [{run: 'false'}], steps: [{run: 'true'}]}
      FAIL {timeout: 50ms, steps: [{run: sleep 30}]}
      ERROR {timeout: 50ms, setup: [{run: sleep 30}], steps: [{run: 'true'}]}
      FAIL {timeout: 1500ms, setup: [{run: sleep 0.2}], steps: [{run: sleep 1.35}]}
      END
