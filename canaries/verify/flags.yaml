fixture: judge
subjects: [docanary]
steps:
  - name: two jobs meet
    run: |
      judge --no-controls --jobs 2 <<'END'
      PASS [{run: 'touch a; until test -e ../../*/repo/b; do sleep 0.01; done; rm a'}]
      PASS [{run: 'until test -e ../../*/repo/a; do sleep 0.01; done; touch b; while test -e ../../*/repo/a; do sleep 0.01; done'}]
      END
  - name: one job is alone
    run: |
      alone='[{run: "touch busy; sleep 0.05; set -- ../../*/repo/busy; rm busy; test $# = 1"}]'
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
