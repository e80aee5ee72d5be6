# The manual's sample docanary.yaml is valid.
subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: {template: $CLAIM_BLOCK}
      docs/a.md: ""
      SECURITY.md: ""
      ui/strings.json: "{}"
  - {run: docanary check, stdout: {has: [1 matched, help]}}
