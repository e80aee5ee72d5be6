fixture: scanned
subjects: [docanary]
steps:
  - write:
      bin/lax:
        mode: 755
        text: |
          #!/bin/sh
          [ "$1" = --help ] || exec echo 1
          printf 'Usage: lax\n  --kept  Still here\n  --size  How big [default: 1]\n'
      lax.md: |
        `lax --gone`

        ```console
        $ lax --help
        Usage: lax
          --kept    Still here
          --size    How big [default: 2]
          --pasted  Not here
        $ echo | lax
        2
        ```
      README.md: "`KEEPER_GONE=1 keeper --quiet -0`\n"
  - run: docanary scan lax.md --all
    exit: 1
    stdout: {has: ["NOT RUN lax.md:1: flag --gone", "has `--pasted`", the default `2`, the example prints, 3 FAIL]}
  - {run: docanary scan, stdout: 1 check of keeper}
