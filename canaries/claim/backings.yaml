subjects: [docanary]
fixture: claim-project
steps:
  - write:
      junit.xml: |
        <testsuite><testcase name="good"/><testcase name="bad"><failure/></testcase></testsuite>
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: one, text: Tool, canaries: [passes]}
          - {id: both, text: Tool, canaries: [passes, fails]}
          - {id: tested, text: Tool, tests: [good]}
          - {id: untested, text: Tool, tests: [good, bad]}
          - {id: planned, text: Tool, not-run: needs a second disk}
          - {id: unseen, text: Tool, not-inspected: out of reach}
          - {id: known, text: Tool, canaries: [fails], known: a bug, fails-at: second}
          - {id: fixed, text: Tool, canaries: [passes], known: a bug}
          - {id: other-step, text: Tool, canaries: [fails], known: a bug, fails-at: first}
  - {run: docanary verify --junit junit.xml, exit: 1}
  - file: .docanary/receipt.json
    has: [needs a second disk, out of reach]
    matches:
      - '"one",\s*"status": "PASS"'
      - '"both",\s*"status": "FAIL"'
      - '"tested",\s*"status": "PASS"'
      - '"untested",\s*"status": "FAIL"'
      - '"planned",\s*"status": "NOT RUN"'
      - '"unseen",\s*"status": "NOT INSPECTED"'
      - '"known",\s*"status": "KNOWN",[^{]*a bug'
      - '"fixed",\s*"status": "STALE"'
      - '"other-step",\s*"status": "FAIL"'
