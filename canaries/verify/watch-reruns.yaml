# `../ran` lists the claims whose canaries the last round ran, as opposed to reused.
fixture: greeter
subjects: [docanary]
setup:
  - write:
      docanary.yaml: "extractor: off"
      README.md: "Plain.\n\nEdited.\n\nFixed.\n\nIt keeps 5.\n\nFailing.\n\nLooks.\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: plain, text: Plain., canaries: [plain]}
          - {id: edited, text: Edited., canaries: [edited]}
          - {id: fixture, text: Fixed., canaries: [fixture]}
          - {id: value, text: 'It keeps {n}.', values: [n], canaries: [value]}
          - {id: failing, text: Failing., canaries: [failing]}
          - {id: project, text: Looks., canaries: [project]}
      fixtures/one.yaml: "files: {a: x}\n"
      canaries/plain.yaml: "steps: [{run: echo plain}]\n"
      canaries/edited.yaml: "steps: [{run: echo edited}]\n"
      canaries/fixture.yaml: "{fixture: one, steps: [{file: a}]}"
      canaries/value.yaml: "steps: [{run: test $CLAIM_N -gt 0}]"
      canaries/failing.yaml: "steps: [{run: 'false'}]"
      canaries/project.yaml: "steps: [{file: $PROJECT/README.md}]"
      ../ran: |
        awk -F'"' '/^      "id"/ { id = $4; ids[++n] = id } /"reused": true/ { reused[id] }
          END { for (i = 1; i <= n; i++) if (ids[i] != "gap" && !(ids[i] in reused)) print ids[i] }' .docanary/receipt.json | xargs
steps:
  - {start: watcher, run: docanary verify --watch --no-controls 2>&1}
  - {await: watcher, stdout: Watching}
  - run: "echo '  - {id: gap, text: Plain., not-inspected: later}' >>claims/readme.yaml"
  - {await: watcher, stdout: Watching}
  - {name: after a claim's edit, run: sh ../ran, stdout: {is: failing project}}
  - run: "echo 'env: {A: b}' >>canaries/edited.yaml"
  - {await: watcher, stdout: Watching}
  - {name: after a canary's, run: sh ../ran, stdout: {is: edited failing project}}
  - run: "echo 'env: {A: b}' >>fixtures/one.yaml"
  - {await: watcher, stdout: Watching}
  - {name: after a fixture's, run: sh ../ran, stdout: {is: fixture failing project}}
  - run: sed s/5/6/ README.md >../new; mv ../new README.md
  - {await: watcher, stdout: Watching}
  - {name: after a value's, run: sh ../ran, stdout: {is: value failing project}}
