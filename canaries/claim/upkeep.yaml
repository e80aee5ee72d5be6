# Each verb that edits a claims file, on one saved with comments and Windows line ends.
subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: "docs: [{path: README.md, strict: true}]\n"
      README.md: |
        It doesn't write to any files. Mostly.

        The tool never sends mail.

        Thanks to Ada.
      claims/readme.yaml: "# above\r\ndoc: README.md\r\nclaims:\r\n\
        - canaries: [passes]\r\n  text: It doesn't write to your files. # beside\r\n  id: writes\r\n"
  - {run: docanary accept writes, stdout: {has: [your, any]}}
  - {run: docanary extract --write, stdout: "left for you to judge: Mostly."}
  - {file: claims/readme.yaml, has: "not-inspected: no canary yet"}
  - run: docanary new readme-tool-never-sends-mail --canary quiet/mail
  - name: only the edits
    file: claims/readme.yaml
    is: "# above\r\ndoc: README.md\r\nclaims:\r\n\
      - canaries: [passes]\r\n  text: It doesn't write to any files. # beside\r\n  id: writes\r\n\
      - id: readme-tool-never-sends-mail\r\n  text: The tool never sends mail.\r\n\
      \  canaries: [quiet/mail]\r\nprose:\r\n  - Thanks to Ada.\r\n"
  - run: docanary extract --write --beside
  - {file: claims/readme.yaml, has: Mostly.}
  - write: {README.md: "It doesn't write to any files. Mostly.\n\nThe tool never sends mail.\n"}
  - run: docanary accept --prune
  - name: pruning keeps the rest too
    file: claims/readme.yaml
    has: ["# above\r\ndoc: README.md\r\n", "# beside\r\n  id: writes\r\n", "- Mostly.\r\n"]
    lacks: Ada
  - write: {README.md: "It doesn't write to any file. Mostly.\n\nThe tool never sends mail.\n"}
  - run: sed 's/any files/any file/' claims/readme.yaml >../expected; docanary accept --all
  - {name: and so does --all, run: cmp claims/readme.yaml ../expected}
controls:
  - name: edits that lose comments
    replace: {docanary: '"$REAL" "$@"; sed -i.old "s/ # beside//" claims/readme.yaml; rm claims/*.old'}
    fails-at: only the edits
