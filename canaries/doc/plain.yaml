fixture: doc-reader
subjects: [docanary]
steps:
  - write:
      a.rs: "// `save` never\n// removes <FILE> or *.md.\n\nconst A: &str = \"It never fails.\";\n"
      help: "# \e[1mIt never\e[0m\n# writes.\n\nIt never fails.\n"
  - run: |
      . ./claim.sh
      binds a.rs 'save never removes <FILE> or *.md.'
      misses a.rs 'save never removes <DIR> or *.md.'
      binds help 'It never writes.'
  - name: a command's output
    write:
      docanary.yaml: "docs: [{name: help, command: cat help}]\n"
  - run: docanary verify --jobs 1
  - {file: .docanary/receipt.json, has: PASS}
