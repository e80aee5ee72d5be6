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
