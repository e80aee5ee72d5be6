fixture: report-project
subjects: [docanary]
setup:
  - run: |
      grep -x '<!-- docanary:.* -->' "$PROJECT/docs/reports.md" >> README.md
      printf '\nThe end.\n' >> README.md
      cp README.md ../before
steps:
  - run: docanary verify
  - unchanged: [README.md]
    during: [{run: docanary report --update README.md --check, exit: 1, stderr: out of date}]
  - run: docanary report --update README.md
  - {file: README.md, matches: 'begin -->[^<]*2 PASS\s+1 NOT INSPECTED[^<]*<!-- docanary:end'}
  - run: sed '/^```text/,/^```$/d' README.md | cmp - ../before
  - run: docanary report --update README.md --check
  - run: docanary verify greets
  - {run: docanary report --update README.md, exit: 2, stderr: partial run}
