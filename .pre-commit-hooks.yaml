# `language: rust` cannot install from a Cargo workspace, so the hook runs the docanary on PATH.
- id: docanary-check
  name: docanary check
  description: Fail when a claim's text has changed, or a new promise has no claim.
  entry: docanary check
  language: system
  pass_filenames: false
  always_run: true
