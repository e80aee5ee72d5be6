fixture: judge
subjects: [docanary]
steps:
  - write:
      bin/others:
        mode: 755
        text: |
          #!/usr/bin/env bash
          # Prints the other canaries that are running. Each leaves the id of its shell in `pid`.
          for pid in $(cat ../../*/repo/pid); do test $pid = $1 || { kill -0 $pid && echo $pid; }; done
          true
  - name: two jobs meet, and one sees no other
    run: |
      judge --no-controls --jobs 2 <<'END'
      PASS [{run: 'echo $$ >pid; until test -n "$(others $$)"; do sleep 0.01; done'}]
      PASS [{run: 'until test -n "$(others $$)"; do sleep 0.01; done; echo $$ >pid; while test -n "$(others $$)"; do sleep 0.01; done'}]
      END
      alone='[{run: "echo $$ >pid; sleep 0.05; others $$; true", stdout: {is: ""}}]'
      printf 'PASS %s\n' "$alone" "$alone" | judge --no-controls --jobs 1
  - run: |
      judge --keep --report junit=../a.xml --report markdown=../a.md <<<"FAIL [{run: 'touch left; false'}]"
  - {run: 'ls "$(grep ''"kept"'' .docanary/receipt.json | cut -d\" -f4)/repo"', stdout: left}
  - {file: ../a.xml, has: <failure}
  - {file: ../a.md, has: FAIL}
  - write:
      claims/readme.yaml: "{doc: README.md, claims: [{id: a, text: Case 1., tests: [t]}]}"
      ../passed.xml: <testsuite><testcase name="t"/></testsuite>
      ../skipped.xml: <testsuite><testcase name="t"><skipped/></testcase></testsuite>
  - run: docanary verify --junit ../passed.xml
  - {run: docanary verify --junit ../skipped.xml, exit: 1, stdout: NOT RUN}
