fixture: greeter
subjects: [docanary]
setup:
  - run: |
      git config --global caller.setting yes
      git config --system system.setting yes
      git init -q ../tmp
  - write:
      fixtures/pushed.yaml: |
        commits: [{message: baseline, files: {README.md: "hello\n"}}]
        remote: true
      canaries/greet.yaml: |
        fixture: pushed
        steps:
          - run: git config --list
            stdout:
              has: [maintenance.auto=false, init.defaultrefformat=files, init.defaultobjectformat=sha1]
              lacks: setting
          - {run: git rev-parse --git-dir, in: ../home, exit: 128}
          - {run: git rev-parse main, stdout: a0c89cc1fe7b722b6630866a80e6fe94057518e6}
          - {run: git remote get-url origin, stdout: {is: $SANDBOX/origin.git}}
          - run: |
              git init -q
              git commit -q --allow-empty -m first
              git config --global user.name Other
              git commit -q --allow-empty -m second
              git log --format=%an main
            in: ../tmp
            stdout: {is: "Other\nCanary"}
          - {file: ../home/.gitconfig, has: Other}
steps:
  - run: docanary verify --no-controls
  - {file: .docanary/receipt.json, has: '"status": "PASS"'}
