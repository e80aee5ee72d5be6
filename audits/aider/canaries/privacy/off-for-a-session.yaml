fixture: opted-in
steps:
  - observe:
      network: {only: [$MODEL], has: [$MODEL]}
    during:
      - {run: aider --no-analytics --message go a.txt}
  - {file: a.txt, is: agent a}
