subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: "docs: [README.md, {path: SECURITY.md, strict: true}]\n"
      SECURITY.md: "# A heading\n\nThanks to Ada.\n\nThanks to Ada.\n"
      README.md: |
        It doesn't write to your files. Except on Windows.

        Thanks to Grace.

        - In a list.
        - Or so.

        | In a table. | Or not. |
        |---|---|

        The tool never sends your files anywhere.
  - run: |
      echo '  - {id: list, text: In a list., canaries: [passes]}' >> claims/readme.yaml
      echo '  - {id: table, text: In a table., canaries: [passes]}' >> claims/readme.yaml
  - run: docanary check
    exit: 1
    stdout:
      has: [Except on Windows, Or so, Or not, never sends, Thanks to Ada, 6 unclaimed]
      lacks: [Grace, A heading]
  - write:
      claims/security.yaml: "doc: SECURITY.md\nprose: [Thanks to Ada., Thanks to Edsger.]\n"
  - {run: docanary check, exit: 1, stdout: 4 unclaimed, stderr: this prose is not in SECURITY.md}
  - run: "echo 'extractor: off' >> docanary.yaml"
  - {run: docanary check, exit: 1, stdout: {has: 3 unclaimed, lacks: never sends}}
  - write: {docanary.yaml: "extractor: 1\ndocs: [{path: README.md, accounting: false}]\n"}
  - {run: docanary check, stdout: "3 matched, 0 stale, 0 unclaimed"}
  - write: {README.md: ""}
  - {run: docanary check, exit: 1, stdout: 3 stale}
