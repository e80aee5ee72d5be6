fixture: scanned
subjects: [docanary]
steps:
  - unchanged: .
    during:
      - {run: docanary scan, stdout: 2 PASS}
      - run: docanary scan --all
        stdout: {has: ["PASS README.md:3: subcommand save: the help of `keeper` lists it", "flag --force: the help of"]}
  - run: echo '`keeper --forced`' >>README.md
  - {run: docanary scan, exit: 1, stdout: 1 FAIL}
  - write: {README.md: "keeper keeps copies.\n"}
  - {run: docanary scan, exit: 2, stderr: nothing could be checked}
