# One run, with a pass, a failure and a gap, in every format.
fixture: report-project
subjects: [docanary]
setup:
  - write: {canaries/fails.yaml: "steps: [{run: greet, stdout: please}]\n"}
  - run: sed -i.old '/polite/s/\[greet\]/[fails]/' claims/readme.yaml && rm claims/*.old
steps:
  - run: docanary verify --report={markdown=../m,html=../h,junit=../j,sarif=../s,github=../g,github-summary=../gs,in-toto=../i,badge=../b}
    exit: 1
  - file: ../m
    matches: ['## PASS \(1\)[^#]*`greets`', '## NOT INSPECTED \(1\)[^#]*`waves`.*out of sight', '### FAIL']
  - run: cmp ../m ../gs
  - file: ../h
    has: ['>PASS</a>It greets.</mark>', '>FAIL</a>It is polite.</mark>', '>NOT INSPECTED</a>It waves.</mark>']
    lacks: [' src=', '<link']
  - file: ../j
    has: tests="3" failures="1"
    matches: ['name="polite"[^>]*>\s*<failure', 'name="waves"[^>]*>\s*<skipped']
  - {file: ../s, has: ['"version": "2.1.0"', '"ruleId": "fail"', '"level": "error"', toolExecutionNotifications, '"startLine": 3', 'NOT INSPECTED: waves']}
  - {file: ../g, matches: '\A::error file=README.md,line=3,title=FAIL polite::.*\n::notice .*\n\z'}
  - file: ../i
    matches: ['"passedTests": \[\s*"greets"\s*\]', '"warnedTests": \[\s*"waves"\s*\]']
    has: test-result/v0.1
    lacks: [gitCommit, signatures]
  - {file: ../b, has: [<svg, 1/3 verified], lacks: "#1a7f37"}
  - name: the receipt alone gives the same text
    run: |
      mv .docanary/receipt.json ../r.json
      rm -r README.md claims canaries docanary.yaml
      for pair in markdown=m html=h junit=j sarif=s github=g github-summary=gs in-toto=i badge=b; do
        docanary report ../r.json --format "${pair%=*}" | cmp - "../${pair#*=}"
      done
controls:
  - name: a receipt that passes what failed
    fails-at: the receipt alone gives the same text
    replace: {docanary: 'if [ "$1" = report ]; then sed -i.old s/FAIL/PASS/ "$2"; fi; exec "$REAL" "$@"'}
