subjects: [docanary]
fixture: claim-project
steps:
  - run: git init -q
  - write:
      docanary.yaml: |
        docs:
          - {path: NEWS.md, accounting: false}
          - {path: "**/*.md", strict: true}
          - {path: a.txt, format: markdown, strict: true}
          - {path: b.txt, format: mdx, strict: true}
          - {path: c.txt, format: json, strict: true}
          - {path: d.txt, format: yaml, strict: true}
          - {path: f.txt, format: rst, strict: true}
          - {path: g.txt, format: asciidoc, strict: true}
          - {path: h.txt, format: man, strict: true}
          - {path: e.md, format: plain}
      .gitignore: "vendor/\n"
      vendor/a.md: Ignored.
      .cache/a.md: Hidden.
      NEWS.md: Excused.
      docs/deep/a.md: Globbed.
      a.txt: "# Heading\n\nMarkdown.\n"
      b.txt: "import A from 'a'\n\nMdx.\n"
      c.txt: '{"key": "Json."}'
      d.txt: "key: Yaml.\n"
      e.md: Plain.
      f.txt: ".. A comment\n\nRst.\n"
      g.txt: "// A comment\n\nAdoc.\n"
      h.txt: ".SH HEADING\n\nMan.\n"
  - run: docanary check
    exit: 1
    stdout:
      has: [Globbed, Markdown., Mdx., Json., Yaml., Rst., Adoc., Man., 8 unclaimed]
      lacks: [Ignored, Hidden, Excused, Plain.]
  - write: {docanary.yaml: "docs: [README.md, man/*.md]\n"}
  - {run: docanary check, exit: 2, stderr: matches no file}
  - write: {claims/man.yaml: "doc: man/a.md\nclaims: [{id: a, text: a, canaries: [passes]}]\n"}
  - {run: docanary check, exit: 1, stdout: 1 stale}
  - write:
      ../linked/a.md: Linked.
      docs/old/a.md: Archived.
      docs/draft.md: Drafted.
      docanary.yaml: |
        version: 2
        docs: [{path: "docs/**/*.md", strict: true}, {path: "**/vendor/*.md", strict: true}]
        exclude: [docs/old, "**/dr*"]
  - run: [ln -s ../../linked docs/link, git add -f vendor/a.md]
  - run: docanary check
    exit: 1
    stdout: {has: [Globbed, Linked, Ignored], lacks: [Archived, Drafted]}
