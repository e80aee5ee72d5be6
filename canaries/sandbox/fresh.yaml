fixture: greeter
subjects: [docanary]
setup:
  - write:
      canaries/greet.yaml: |
        steps:
          - run: |
              [ "$(pwd -P)" = "$SANDBOX/repo" ]
              [ "${SANDBOX%/*/*}" = "${PROJECT%/repo}/tmp" ]
              [ -z "$(find . ../home ../tmp -mindepth 1)" ]
              touch used ../home/used ../tmp/used
          - {name: greets, run: greet, stdout: hello}
        controls:
          - {name: silence, replace: {greet: ":"}, fails-at: greets}
  - run: ln -s tmp ../link
steps:
  - name: the canary and its controls each find an unused folder, with no link in its path
    run: TMPDIR=$SANDBOX/link docanary verify
  - {file: .docanary/receipt.json, has: ['"status": "PASS"', '"result": "caught"']}
