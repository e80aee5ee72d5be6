fixture: greeter
subjects: [docanary]
steps:
  - run: |
      echo 'version: 2' >>docanary.yaml
      docanary verify --base main
      echo '    indifferent: {--loud: it is the default}' >>claims/readme.yaml
  - {run: docanary verify --base main, exit: 1, stdout: now `indifferent`}
  - run: docanary verify --base main --allow downgrade
