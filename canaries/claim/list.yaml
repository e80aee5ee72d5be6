subjects: [docanary]
fixture: report-project
steps:
  - write: {docanary.yaml: "subjects: {greet: {build: touch built, path: bin/greet}}\n"}
  - unchanged: [.]
    during:
      - run: docanary list
        stdout:
          has:
            - "greets (bound) README.md:1\n  It greets.\n  canaries: greet\n"
            - "waves (not-inspected) README.md:5\n  It waves.\n  why: out of sight\n"
      - {run: docanary list --gaps, stdout: {has: waves, lacks: [greets, polite]}}
