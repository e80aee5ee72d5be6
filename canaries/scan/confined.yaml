# A user namespace with no ids mapped may not make namespaces of its own, so it has no network boundary.
fixture: scanned
subjects: [docanary]
needs: [unshare]
os: [linux]
steps:
  - run: |
      sed -i '1a touch "$PROJECT/escaped" 2>/dev/null' bin/keeper
      printf '\n```console\n$ echo 1 | keeper --debug sum\n1\n```\n' >>README.md
  - {run: docanary scan -v, stdout: 5 PASS, stderr: keeper --debug}
  - {file: escaped, absent: true}
  - run: env -u SANDBOX unshare --user docanary scan -v --all
    stdout: "example echo 1 | keeper --debug sum: only `--help` was run"
    stderr: {has: ["warning: only `--help` was run", keeper --help], lacks: [--debug, keeper save]}
