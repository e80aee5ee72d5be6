# Each file reads as it does in one format alone.
fixture: doc-reader
subjects: [docanary]
steps:
  - run: |
      . ./claim.sh
      doc=page$CLAIM_EXTENSION
      printf '%s\n' '"It {/* a */} <b>never</b> \u0077rites."' > "$doc"
      case $CLAIM_FORMAT in
        Markdown) binds "$doc" '"It {/\* a \*/} never \u0077rites."' ;;
        MDX) binds "$doc" '"It never \u0077rites."' ;;
        strings) binds "$doc" 'It {/\* a \*/} never writes.' ;;
        reStructuredText) echo 'It :a:`runs`.' > "$doc"; binds "$doc" 'It runs.' ;;
        AsciiDoc) echo 'It link:a[runs].' > "$doc"; binds "$doc" 'It runs.' ;;
        'man or mdoc')
          printf 'It\n.B runs.\n' > "a${CLAIM_EXTENSION% to *}"; binds a.1 'It runs.'
          printf '.Dd\nIt\n.Em runs .\n' > "a${CLAIM_EXTENSION#* to }"; binds a.9 'It runs.' ;;
        'plain text') binds "$doc" '<b>never</b> \u0077rites'; misses "$doc" 'never \u0077rites' ;;
        *) exit 1 ;;
      esac
