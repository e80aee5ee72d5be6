# Each row's item is right in one document and wrong in the next.
fixture: scanned
subjects: [docanary]
steps:
  - run: |
      case $CLAIM_KIND:$CLAIM_WHEN in
      flag:*"made-up flag") right='`keeper save --force`' wrong='`keeper save --forced`' ;;
      subcommand:*"made-up subcommand") right='`keeper save`' wrong='`keeper restore`' ;;
      default:*differ) right='- `--keep`: (default: 20)' wrong='- `--keep`: (default: 30)' ;;
      example:*shown) right=$'    $ seq 3 | keeper sum\n    6' wrong=$'    $ seq 3 | keeper sum\n    7' ;;
      esac
      echo "$right" >right.md
      echo "$wrong" >wrong.md
  - run: docanary scan right.md
  - run: docanary scan wrong.md --json >found.json
    exit: 1
  - run: grep -B2 '"FAIL"' found.json | tr -d '\n'
    stdout: '"kind": "$CLAIM_KIND",    "item": "$CLAIM_ITEM",'
