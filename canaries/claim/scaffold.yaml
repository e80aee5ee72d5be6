subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: "subjects: {tool: {path: tool}}\n"
      README.md: |
        # Privacy

        With `--offline` it makes no network requests.

        `tool clean` asks before it removes 20 files.
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: offline, text: With --offline it makes no network requests., not-inspected: later}
          - {id: asks, text: "tool clean asks before it removes {n} files.", values: [n], not-inspected: later}
  - run: [docanary new offline, docanary new asks]
  - file: canaries/offline.yaml
    has: ["README.md:3, under Privacy", without --offline, "observe: {network: {only: []}}", "run: tool --offline"]
  - {file: canaries/asks.yaml, has: [CLAIM_N, "run: tool clean, tty: true"]}
