subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: "version: 2\nextractor: off\ndocs: ['*.md']\n"
      README.md: "# Tool\n"
      guide.md: "It doesn't write to your files.\n\nIt doesn't write to your folders.\n"
  - {run: docanary accept writes, stdout: moved from README.md to guide.md}
  - {file: claims/guide.yaml, has: ["doc: guide.md", "id: writes"]}
  - {run: docanary check, stdout: 1 matched}
  - run: git init -q && git add -A && git commit -qm Start
  - write: {guide.md: "It doesn't write to your folders.\n"}
  - name: a sentence that was there before
    unchanged: [claims]
    during:
      - {run: docanary accept writes, exit: 1, stderr: cannot rebind}
