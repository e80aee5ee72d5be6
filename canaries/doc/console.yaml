subjects: [docanary]
steps:
  - write:
      docanary.yaml: "docs: [README.md]\n"
      claims/c.yaml: "doc: README.md\nclaims: [{id: c, example: echo one two}]\n"
      README.md: |
        ```console
        $ echo one two
        o... two
        $ seq \
            5
        1
        ...
        5
        $ cat <<END
        here
        END
        here
        ```
  - run: docanary verify --jobs 1 --no-controls
  - {file: .docanary/receipt.json, has: PASS}
  - run: sed 's/^5$/6/' README.md > edited; mv edited README.md
  - {run: docanary verify --jobs 1 --no-controls, exit: 1}
  - {file: .docanary/receipt.json, has: FAIL}
