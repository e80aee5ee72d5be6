# Each input is one past the limit that the manual gives, and the refusal must name that limit.
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "docs: [README.md]\n"
      claims/c.yaml: "doc: README.md\nclaims: [{id: c, text: It runs., not-inspected: no canary}]\n"
      README.md: "It runs.\n"
  - run: |
      over=$((CLAIM_LIMIT + 1))
      grow() { dd if=/dev/null of="$1" bs=1 seek=$(((CLAIM_LIMIT << 20) + 1)) 2>/dev/null; }
      case $CLAIM_WHAT in
        'MiB in a document') grow README.md; echo README.md ;;
        'MiB in a YAML file of the project, also with aliases expanded')
          copies=$(printf '%*s' $((CLAIM_LIMIT << 6)) '' | sed 's/ /*text,/g')
          echo "[&text $(printf '%016384d' 0), $copies]" > claims/c.yaml
          docanary check 2> said || test $? = 2
          grep -q "over $CLAIM_LIMIT MiB with aliases" said
          grow claims/c.yaml
          echo claims/c.yaml ;;
        'MiB that attributes add to an AsciiDoc document')
          echo 'docs: [{path: README.md, format: asciidoc}]' > docanary.yaml
          copies=$(printf '%*s' $((CLAIM_LIMIT << 6)) '' | sed 's/ /{a}/g')
          printf ':a: %016385d\n:b: %s\n' 0 "$copies" > README.md
          echo README.md ;;
        'Admonitions inside one another')
          for ((n = 0; n <= over; n++)); do printf '%*s!!! note\n' $((4 * n)) ''; done > README.md
          echo README.md ;;
        'Levels of nesting in YAML or JSON')
          printf '%*s' $over '' | tr ' ' '[' > deep.json
          printf '%*s' $over '' | tr ' ' ']' >> deep.json
          docanary extract deep.json 2> said || test $? = 2
          grep -q "over $CLAIM_LIMIT " said
          printf '%*s' $over '' | tr ' ' '[' > claims/c.yaml
          echo claims/c.yaml ;;
        'Keys and values in YAML, with aliases expanded')
          row=$(printf '%999s' '' | sed 's/ /a,/g')
          copies=$(printf '%*s' $((over / 1000)) '' | sed 's/ /*row,/g')
          echo "[&row [$row], $copies]" > claims/c.yaml
          echo claims/c.yaml ;;
        *) exit 1 ;;
      esac
    save: REFUSED
  - run: ulimit -v 1000000 2>/dev/null || true; docanary check
    exit: 2
    stderr: {has: ["over $CLAIM_LIMIT ", $REFUSED]}
