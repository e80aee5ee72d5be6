# One file, whose text is different in each format.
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
        'plain text') binds "$doc" '<b>never</b> \u0077rites'; misses "$doc" 'never \u0077rites' ;;
        *) exit 1 ;;
      esac
