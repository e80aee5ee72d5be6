# Under version 2, recorded text covers its own place and no other.
subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: "version: 2\nextractor: off\n"
      README.md: |
        It is quiet. Thanks to Ada.

        It is small.

        | Option | Default | Effect |
        |---|---|---|
        | --backup | true | Keeps a copy |
        | --color | false | Adds colour |

        Settings come from:

        1. the flag
        2. the file

        ## Steps

        1. It locks.
        2. Then tea.
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: quiet, text: It is quiet., canaries: [passes]}
          - {id: small, text: It is small., canaries: [passes]}
          - {id: copy, text: Keeps a copy, canaries: [passes]}
          - {id: row, text: "--color | false | Adds colour", canaries: [passes]}
          - {id: order, text: "Settings come from:", canaries: [passes]}
          - {id: locks, text: It locks., canaries: [passes]}
        prose: [--backup, "true", the flag, the file]
  - name: entries that are tied to no place
    run: docanary check
    exit: 1
    stdout: {has: [6 matched, "`copy` depends on this row", "item 1 of a list on whose order the claim `order`"]}
  - run: docanary extract --write --beside
  - file: claims/readme.yaml
    has: ["{text: Thanks to Ada., beside: quiet}", "--backup | true | Keeps a copy"]
  - run: docanary check
  - name: each edit fails the gate
    run: |
      cp README.md ../sound.md
      while IFS='@' read -r edit reason; do
        sed "$edit" ../sound.md > README.md
        if docanary check > ../said; then exit 1; fi
        grep -F "$reason" ../said
      done <<'END'
      s/It is small./& Thanks to Ada./@beside the claim `small`
      s/| true |/| false |/@`copy` depends on this row
      s/--backup | true/true | --backup/@`copy` depends on this row
      s/| false |/| true |/@error[STALE]: row
      s/1. the flag/1. the file/; s/2. the file/2. the flag/@order the claim `order`
      s/1. It locks/1. Then tea/; s/2. Then tea/2. It locks/@order the claim `locks`
      END
