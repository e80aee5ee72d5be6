fixture: opted-in
setup:
  - run: 'echo "analytics: true" >>~/.aider.conf.yml'
steps:
  - observe:
      network: {only: [$MODEL], has: [$MODEL]}
    during:
      - {run: aider --no-analytics --message go a.txt}
  - {file: a.txt, is: agent a}
