doc: docanary-verify-help
claims:
  - id: help-verify
    text: Run every claim's canaries and controls, and write the receipt
    canaries: [verify/order]
  - id: help-verify-ids
    text: Verify only these claims
    canaries: [verify/selection]
  - id: help-verify-receipt
    text: "Where the receipt goes [default: .docanary/receipt.json]"
    canaries: [verify/receipt]
  - id: help-verify-report
    text: Also write a report, such as junit=out.xml (repeatable)
    canaries: [verify/flags]
  - id: help-verify-jobs
    text: How many canaries run at once
    canaries: [verify/flags]
  - id: help-verify-no-controls
    text: Skip the controls, and mark each pass uncontrolled
    canaries: [controls/null]
  - id: help-verify-allow
    text: Let the gate hold in spite of this
    canaries: [verify/gaps, verify/base]
  - id: help-verify-deny
    text: Fail the gate on this too
    canaries: [verify/gaps]
  - id: help-verify-base
    text: Fail if text is verified less than it was at this revision
    canaries: [verify/base]
  - id: help-verify-release
    text: Refuse a dirty tree, a partial run, --no-controls and undeclared gaps
    canaries: [verify/release]
  - id: help-verify-junit
    text: Take the results for `tests` claims from this JUnit file, folder or glob
    canaries: [verify/tests]
  - id: help-verify-shard
    text: Verify every Nth claim, from the Kth
    canaries: [verify/selection]
  - id: help-verify-subject
    text: Test this program as the subject NAME, and build nothing for it
    canaries: [verify/order]
  - id: help-verify-keep
    text: Leave the sandboxes of failed canaries
    canaries: [verify/flags]
  - id: help-verify-seed
    text: Generate the same `for-all` cases as the run that recorded this seed
    canaries: [language/for-all]
  - id: help-verify-update
    text: Rewrite the output of failing console examples in their documents
    canaries: [examples/update]
  - id: help-verify-watch
    text: Keep running, and after each edit rerun what it can affect
    canaries: [verify/watch]
