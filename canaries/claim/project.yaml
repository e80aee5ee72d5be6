subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: ""
      deep/er: {folder: true}
      inner/docanary.yaml: "root: qa\n"
  - {run: docanary check, in: deep/er, stdout: 1 matched}
  - {run: docanary check, in: inner, exit: 2, stderr: no claims in qa/claims}
  - run: |
      mkdir -p inner/qa/fixtures
      cp -r claims canaries inner/qa
      cp README.md inner
      echo 'files: {a: b}' > inner/qa/fixtures/start.yaml
      echo 'fixture: start' >> inner/qa/canaries/passes.yaml
  - {run: docanary check, in: inner, stdout: 1 matched}
  - write:
      SECURITY.md: "The tool never sends your files anywhere.\n"
      NEWS.md: "The tool never sends your files anywhere.\n"
  - {run: docanary check, exit: 1, stdout: {has: SECURITY.md, lacks: NEWS.md}}
  - write: {docanary.yaml: "version: 1\ndocs: []\n"}
  - {name: a claims file names its document, run: docanary check, stdout: 1 matched}
  - write: {docanary.yaml: "version: 3\n"}
  - {run: docanary check, exit: 2, stderr: format version 3}
