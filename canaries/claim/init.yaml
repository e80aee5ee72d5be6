subjects: [docanary]
steps:
  - write:
      README.md: "The tool never sends your files anywhere.\n"
      SECURITY.md: "The tool never writes outside its folder.\n"
      NEWS.md: "The tool never deletes your files.\n"
  - run: docanary init
  - {file: docanary.yaml, has: [README.md, SECURITY.md], lacks: NEWS.md}
  - {run: docanary verify, stdout: 2 NOT INSPECTED}
  - run: [rm -r docanary.yaml claims, docanary init NEWS.md]
  - {file: docanary.yaml, has: NEWS.md, lacks: README.md}
  - {file: claims/NEWS.yaml, has: [never deletes, not-inspected]}
  - write:
      guide/use.md: "The tool never reads your mail.\n"
      guide/old/use.md: "The tool never reads your diary.\n"
      guide/draft.md: "The tool never reads your calendar.\n"
  - run: [rm -r docanary.yaml claims, "docanary init guide 'N*.md' --exclude guide/old --exclude '**/dr*'"]
  - {run: cat $(find claims -type f), stdout: {has: [your mail, never deletes], lacks: [diary, calendar, never sends]}}
  - write: {guide/new.md: "The tool never reads your photos.\n"}
  - {name: a page added later, run: docanary check, exit: 1, stdout: your photos}
  - write:
      ../other/.github/README.md: "Welcome.\n"
      ../other/docs/SECURITY.md: "Thanks to Ada.\n"
      ../other/docs/usage.md: "The tool never reads your mail.\n"
  - name: nothing found
    run: docanary init
    in: ../other
    stdout:
      has:
        - lists .github/README.md, docs/SECURITY.md
        - "Left out: docs/usage.md"
        - "Next: `docanary extract --write docs/usage.md`"
  - {run: [docanary extract --write docs/usage.md, docanary verify], in: ../other, stdout: 1 NOT INSPECTED}
