# Each cause gives its warning, and doing what the row says takes the warning away.
subjects: [docanary]
steps:
  - run: |
      warnings() {
        printf 'version: 2\nextractor: "off"\ndocs: [%s]\n' "$1" > docanary.yaml
        printf 'doc: %s\nclaims: [{id: c, text: It runs., not-inspected: a}]\n' "$doc" > claims/c.yaml
        docanary check 2>&1 | grep '^warning' || true
      }
      mkdir claims
      case $CLAIM_CURE in
        'Give the file a format, or accounting: false'*)
          doc=a.txt entry='{path: a.txt, accounting: false}' ;;
        'List the included file in docs')
          doc=a.rst fault='.. include:: b.rst' mended=$fault entry='a.rst, b.rst'; echo b > b.rst ;;
        'In AsciiDoc, set the attribute'*)
          doc=a.adoc fault='ifdef::a[It waits.]' mended=":a:\n$fault" ;;
        'In a man page, define the macro') doc=a.1 fault='.ZZ It waits.' mended=".de ZZ\n..\n$fault" ;;
        'In Markdown, put a placeholder such as <FILE> in backticks')
          doc=a.md fault='It reads <FILE>.' mended='It reads `<FILE>`.' ;;
        'Mend the table') doc=a.rst fault='+-+\n|ab|\n+-+' mended='+--+\n|ab|\n+--+' ;;
        *) exit 1 ;;
      esac
      printf 'It runs.\n\n%b\n' "${fault:-}" > $doc
      warnings $doc > before
      grep -qF "$CLAIM_WARNING" before
      printf 'It runs.\n\n%b\n' "${mended:-}" > $doc
      warnings "${entry:-$doc}" > after
      if [ $doc = a.txt ]; then warnings '{path: a.txt, format: markdown}' >> after; fi
  - {file: after, is: ""}
