fixture: scanned
subjects: [docanary]
steps:
  - run: docanary init --scan; rm -rf claims
  - {file: docanary.yaml, has: ["keeper:\n    path: bin/keeper", "scan: true"]}
  - run: docanary verify --report markdown=report.md --report badge=badge.svg --report junit=junit.xml
    stdout: {has: ["0 claims", "Counted apart, 2 derived checks: 2 PASS"]}
  - {file: .docanary/receipt.json, has: '"derived": true'}
  - {file: report.md, has: "## Derived checks (2)", lacks: "## PASS"}
  - {file: badge.svg, has: "0/0 verified, 2 derived"}
  - {file: junit.xml, has: 'name="README.md (derived)"'}
  - run: printf '\n`keeper --forced`\n' >>README.md
  - {run: docanary verify, exit: 1, stdout: refuses `--forced`}
  - run: printf '\n`keeper restore`\n\n- `--keep` (default 9)\n\n```\n$ echo 2 | keeper sum\n3\n```\n' >>README.md
  - {run: docanary verify, exit: 1, stdout: {has: [subcommand `restore`, the default `9`, the example prints]}}
  - write: {README.md: "`keeper --quiet` never prints anything.\n"}
  - {name: a derived PASS covers no sentence, run: docanary verify, exit: 1, stdout: {has: [1 UNCLAIMED, "1 derived check: 1 PASS"]}}
