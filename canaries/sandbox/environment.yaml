fixture: greeter
subjects: [docanary]
setup:
  - run: 'echo "pass-env: [PASSED]" >>docanary.yaml'
  - write:
      tools/greet: {text: "#!/bin/sh\necho impostor\n", mode: 755}
      tools/mine: {text: "#!/bin/sh\n", mode: 755}
      canaries/greet.yaml: |
        steps:
          - {run: greet; mine, stdout: hello}
          - {run: env, stdout: {has: PASSED=yes, lacks: TOKEN}}
          - {file: $PROJECT/docanary.yaml, has: pass-env}
          - {run: printenv SHELL, stdout: {matches: '/bash$'}}
          - {run: umask, stdout: "0022"}
          - {run: ": </dev/tty", exit: 1}
          - {run: "[ -t 0 ] || [ -t 1 ] || [ -t 2 ]", exit: 1}
steps:
  - run: umask 077; PASSED=yes TOKEN=dummy PATH=$PWD/tools:$PATH docanary verify --no-controls
  - {file: .docanary/receipt.json, has: '"status": "PASS"'}
