fixture: scanned
subjects: [docanary]
steps:
  - write:
      README.md: |
        # keeper

        ```sh
        keeper --in-command
        ```

        Pass `--quiet` or `--in-sentence` to say less.

        ## Options

        - `--keep N`: how many
        - `--in-list`: a gone one

        | Option | Meaning |
        |---|---|
        | `--quiet` | Say less |
        | `--in-table` | A gone one |

        ## Compression

        - `--fast`: another program's
        - `--best`: that one's too
      pasted.md: |
        ```
        Usage: lax [options]
          --kept       It is there
          --in-pasted  It is not
        ```
      bin/lax: {mode: 755, text: "#!/bin/sh\nprintf 'Usage: lax [options]\\n  --kept  It is there\\n  --new   So is this\\n'\n"}
  - run: docanary scan --all
    exit: 1
    stdout:
      has:
        - refuses `--in-command`
        - refuses `--in-sentence`
        - refuses `--in-list`
        - refuses `--in-table`
        - "flag --fast: the program has only 0 of this list's 2 options"
        - 4 FAIL
  - {run: docanary scan pasted.md, exit: 1, stdout: the pasted help has `--in-pasted`}
