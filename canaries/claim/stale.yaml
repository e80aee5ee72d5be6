subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: "docs: [{path: README.md, strict: true}]\n"
      README.md: "It doesn't write to any files.\n"
  - {run: docanary check, exit: 1, stdout: {has: [STALE, write to any files]}}
  - run: "sed -i.old 's/canaries: .passes./not-inspected: later/' claims/readme.yaml; rm claims/*.old"
  - {run: docanary check, stderr: {has: [warning, write to any files]}}
  - write:
      README.md: "It doesn't write to any files. It is quiet.\n"
      claims/quiet.yaml: "doc: README.md\nclaims: [{id: quiet, text: It is quiet., canaries: [passes]}]\n"
  - run: docanary check
  - write: {docanary.yaml: "version: 2\n"}
  - {run: docanary check, exit: 1, stdout: {has: [UNCLAIMED, beside the claim `quiet`]}}
