# The manual's sample claims file verifies a project that it fits.
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "subjects: {keeper: {path: keeper}}\n"
      keeper: {text: "#!/bin/sh\necho saved\n", mode: 755}
      README.md: |
        `keeper save` never changes the file that it saves. It keeps the last 3 copies.
        A command can write outside the folder. See the manual for details.

        | Mode | Checks the copy |
        |---|---|
        | safe | yes |

        ```console
        $ keeper save notes.txt
        saved
        ```
      claims/README.yaml: {template: $CLAIM_BLOCK}
      canaries/save.yaml: "steps: [{run: keeper save}]"
      canaries/keep.yaml: "steps: [{run: 'test $CLAIM_KEEP = 3'}]"
      canaries/modes.yaml: "steps: [{run: 'test $CLAIM_MODE,$CLAIM_CHECKS = safe,yes'}]"
      fixtures/baseline.yaml: "files: {notes.txt: hello}"
  - {run: docanary verify --no-controls, stdout: {has: [4 PASS, 1 NOT INSPECTED]}}
