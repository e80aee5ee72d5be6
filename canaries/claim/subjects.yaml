subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: |
        docs: [README.md, {name: usage, command: date}]
        subjects:
          date: {build: cp source built, path: built}
          greet: {command: echo hello}
          uname:
          server: {cargo: server}
        env: {GIVEN: to all}
        pass-env: [PASSED]
      source: {text: "#!/bin/sh\necho not the date\n", mode: 755}
      # Stands in for cargo, which would take seconds: it builds somewhere odd and says where.
      ../bin/cargo:
        mode: 755
        text: |
          #!/bin/sh
          cp source "$SANDBOX/odd"
          printf '{"reason":"compiler-artifact","package_id":"path+file:///a#server@1.0.0","target":{"name":"server","kind":["bin"]},"executable":"%s"}\n' "$SANDBOX/odd"
      claims/usage.yaml: "doc: usage\nclaims: [{id: usage, text: not the date, canaries: [passes]}]\n"
      canaries/passes.yaml: |
        steps:
          - {run: date, stdout: not the date}
          - {run: server, stdout: not the date}
          - {run: greet you, stdout: hello you}
          - run: uname
          - {run: env, stdout: {has: [GIVEN=to all, PASSED=yes], lacks: WITHHELD}}
  - run: PATH=$SANDBOX/bin:$PATH PASSED=yes WITHHELD=yes docanary verify --no-controls
    in: claims
    stdout: 2 PASS
