# Each case that the manual lists, by a claim of its own.
fixture: report-project
subjects: [docanary]
setup:
  - write:
      README.md: "One.\n\nTwo.\n\nThree.\n\nFour.\n\nFive.\n\nSix.\n"
      canaries/fails.yaml: "steps: [{run: greet, stdout: please}]\n"
      canaries/bare.yaml: "uncontrolled: too slow\nsteps: [{run: greet}]\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: fails, text: One., canaries: [greet]}
          - {id: bare, text: Two., canaries: [greet]}
          - {id: demoted, text: Three., canaries: [greet]}
          - {id: deleted, text: Four., canaries: [greet]}
          - {id: mended, text: Five., not-inspected: not yet}
          - {id: old-name, text: Six., canaries: [greet]}
steps:
  - run: docanary verify --receipt ../old.json
  - write:
      README.md: "One.\n\nTwo.\n\nThree.\n\nFive.\n\nSix. Except on Windows.\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: fails, text: One., canaries: [fails]}
          - {id: bare, text: Two., canaries: [bare]}
          - {id: demoted, text: Three., not-run: later}
          - {id: mended, text: Five., canaries: [greet]}
          - {id: new-name, text: Six., canaries: [greet]}
  - {run: docanary verify --receipt ../new.json, exit: 1}
  - {run: docanary diff ../old.json ../old.json, stdout: no change}
  - run: "sed '/interrupted/s/false/true/' ../old.json > ../cut.json"
  - {run: docanary diff ../old.json ../cut.json, exit: 1, stdout: INTERRUPTED}
  - {run: docanary diff ../old.json ../new.json > ../diff.md, exit: 1}
  - file: ../diff.md
    has: 5 worse, 1 better
    lacks: ["| `old-name`", "| `new-name`"]
    matches:
      - '### Worse[^#]*`fails` \| PASS \| FAIL'
      - '### Worse[^#]*`bare` \| PASS \| PASS \(uncontrolled\)'
      - '### Worse[^#]*`demoted` \| PASS \| NOT RUN'
      - '### Worse[^#]*`deleted` \| PASS \| deleted'
      - '### Worse[^#]*UNCLAIMED.*Except on Windows'
      - '### Better[^#]*`mended` \| NOT INSPECTED \| PASS'
