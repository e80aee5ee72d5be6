fixture: scanned
subjects: [docanary]
steps:
  - write:
      bin/moody: {mode: 755, text: "#!/bin/bash\ncase $1 in count) echo \"found $(ls | wc -l) files\" ;; *) echo \"drew $((SRANDOM % 900000 + 100000)).\" ;; esac\n"}
      README.md: |
        ```console
        $ seq 4 | sort >numbers
        $ keeper sum <numbers
        10
        $ echo 1 | keeper sum | perl -pe 1
        1
        ```

        ```console
        $ keeper save <file>
        kept
        $ keeper save notes.txt
        kept
        ```

        ```console
        $ cd elsewhere
        $ keeper save
        kept
        ```

        ```console
        $ moody count
        found 7 files
        ```

        ```console
        $ seq 99999 | moody
        drew 4.
        ```
  - run: docanary scan --all
    stdout:
      has:
        - "keeper sum <numbers: it prints what is shown"
        - it needs `perl`, which is no subject and no text utility
        - "keeper save <file>: it holds a placeholder"
        - "keeper save notes.txt: it may need a file or a setting, since it exits 1"
        - "keeper save: it may rest on `cd elsewhere`"
        - "moody count: its output depends on the files in its folder"
        - "seq 99999 | moody: its output changes from run to run"
