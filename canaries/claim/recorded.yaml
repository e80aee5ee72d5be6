# What version 2 records besides sentences.
subjects: [docanary]
steps:
  - write:
      README.md: "## backup (default: true)\n\n```console\n$ echo one\ntwo\n```\n"
  - run: docanary init
  - {file: claims/README.yaml, has: ["backup (default: true)", "example: echo one"]}
  - {run: docanary verify, stdout: 2 NOT INSPECTED}
  - run: printf '\n```console\n$ echo three\nthree\n```\n' >> README.md
  - {name: a block that is not recorded, run: docanary check, stdout: 0 unclaimed}
  - write: {docanary.yaml: "version: 2\ndocs: [{path: README.md, strict: true}]\n"}
  - {run: docanary check, exit: 1, stdout: {has: [console block, 1 unclaimed]}}
  - run: docanary extract --write
  - {file: claims/README.yaml, has: "example: echo three"}
  - run: sed -i.old '/until this line is removed/d' claims/README.yaml; rm claims/*.old
  - {run: docanary verify --no-controls, exit: 1, stdout: {has: [1 PASS, 1 FAIL]}}
  - run: "printf '\\n## port (default: 80)\\n' >> README.md"
  - {run: docanary check, exit: 1, stdout: reads as a promise}
