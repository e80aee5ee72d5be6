subjects: [docanary]
steps:
  - write:
      canaries/c.yaml: "steps: [{run: 'true'}]\n"
      a.rst: "It **never** writes.\n"
      a.adoc: "It *never* writes.\n"
      a.1: "It \\fBnever\\fR writes.\n"
      a.txt: "It **never** writes.\n"
      a.md: "It never writes. :rocket:\n{: .note }\n"
  - run: |
      mkdir claims
      # holds VERSION DOC [KEYS]: whether the sentence binds, and is all of the document's words.
      holds() {
        printf 'version: %s\ndocs: [{path: %s, strict: true, %s}]\n' "$1" "$2" "${3:-}" > docanary.yaml
        printf 'doc: %s\nclaims: [{id: c, text: It never writes., canaries: [c]}]\n' "$2" > claims/c.yaml
        if docanary check > said 2>&1; then echo "$2 holds"; else echo "$2 fails"; fi
      }
      holds 1 a.rst; holds 1 a.adoc; holds 1 a.1; holds 1 a.md
      holds 1 a.rst 'format: rst'; holds 1 a.adoc 'format: asciidoc'; holds 1 a.1 'format: man'
      holds 2 a.rst; holds 2 a.md; holds 2 a.txt; holds 2 a.txt 'format: markdown'
    stdout:
      is: |
        a.rst fails
        a.adoc fails
        a.1 fails
        a.md fails
        a.rst holds
        a.adoc holds
        a.1 holds
        a.rst holds
        a.md holds
        a.txt fails
        a.txt holds
