subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: "docs: [README.md, {name: usage, command: touch printed}]\n"
      README.md: "# Tool\n\n## Safety\n\nOne.\n\nTwo.\n\nThree.\n\nFour.\n"
      claims/usage.yaml: "doc: usage\nclaims: [{id: f, text: Six., canaries: [passes]}]\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: a, text: One., canaries: [passes]}
          - {id: b, text: Two., tests: [two]}
          - {id: c, text: Three., not-inspected: later}
          - {id: d, text: Four., not-run: no printer}
          - {id: e, text: Zebras migrate., canaries: [passes]}
  - run: docanary list --json | tr -d ' \n'
    stdout:
      has:
        - '[{"id":"a","doc":"README.md","line":5,"text":"One.","section":"Tool>Safety","canaries":["passes"],"tests":[],"state":"bound","reason":null,"file":"claims/readme.yaml"},'
        - '"canaries":[],"tests":["two"],"state":"bound"'
        - '"state":"not-inspected","reason":"later"'
        - '"state":"not-run","reason":"noprinter"'
        - '{"id":"f","doc":"usage","line":null,'
      matches: '"id":"e"[^}]*"state":"stale","reason":"\w'
  - {file: printed, absent: true}
