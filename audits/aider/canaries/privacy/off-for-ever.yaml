fixture: opted-in
steps:
  - run: aider --analytics-disable --exit
  - observe:
      network: {only: [$MODEL], has: [$MODEL]}
    during:
      - {run: aider --analytics --yes-always --message go a.txt}
  - {file: a.txt, is: agent a}
