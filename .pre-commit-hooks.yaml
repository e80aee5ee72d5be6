# `language: rust` cannot install from a Cargo workspace, so the hook runs the docanary on PATH.
- id: docanary-check
  name: docanary check
  description: Fail when a claim's text has changed, or a new promise has no claim.
  entry: docanary check
  language: system
  pass_filenames: false
  always_run: true
  # With `always_run` it would otherwise run at every stage, such as each checkout.
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
