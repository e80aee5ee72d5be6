subjects: [docanary]
fixture: claim-project
steps:
  - write:
      README.md: |
        ```console
        $ cat given made
        one ... three
        ...
        last
        ```
        ```console
        $ echo printed
        shown
        ```
        ```console
        $ true
        $ false
        ```
        ```console
        $ : elsewhere
        ```
        ```console
        $ ls > /dev/null
        ```
        ```console
        $ ls . > /dev/null
        ```
      fixtures/start.yaml: 'files: {given: "one two three\n"}'
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: dots, example: cat given made, fixture: start, setup: ['printf "a\nb\nlast\n" > made']}
          - {id: output, example: echo printed}
          - {id: exit, example: "true"}
          - {id: needs, example: ": elsewhere", needs: [no-such-program]}
          - {id: subjects, example: ls > /dev/null, subjects: [ls]}
          - {id: excused, example: ls . > /dev/null, subjects: [ls], uncontrolled: shows nothing}
  - {run: docanary verify, exit: 1}
  - file: .docanary/receipt.json
    matches:
      - '"dots",\s*"status": "PASS"'
      - '"output",\s*"status": "FAIL"'
      - '"exit",\s*"status": "FAIL"'
      - '"needs",\s*"status": "NOT RUN"'
      - '"subjects",\s*"status": "VACUOUS"'
      - '"excused",\s*"status": "PASS"'
