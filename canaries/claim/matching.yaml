subjects: [docanary]
fixture: claim-project
steps:
  - write:
      README.md: |
        It **doesn’t**
        write   to [your files](files.md).

        - In an item.

        | In a cell. |
        |---|
  - run: |
      echo '  - {id: item, text: In an item., canaries: [passes]}' >> claims/readme.yaml
      echo '  - {id: cell, text: In a cell., canaries: [passes]}' >> claims/readme.yaml
  - {name: layout makes no difference, run: docanary check, stdout: "3 matched, 0 stale"}
  - write:
      README.md: |
        it doesn't write to your files.

        It doesn't read your files.

        GIt doesn't write to your files.

        It doesn't write to your files.txt

        - In an
        - item.

        | In a | cell. |
        |---|---|
  - {name: every near miss is stale, run: docanary check, exit: 1, stdout: "0 matched, 3 stale"}
  - write:
      docanary.yaml: "version: 2\nextractor: off\n"
      claims/readme.yaml: "doc: README.md\nclaims: [{id: push, text: It runs git push, canaries: [passes]}]\n"
      README.md: "It runs `git push`\n"
  - {run: docanary check, stdout: 1 matched}
  - write: {README.md: "It runs `git push --force`\n"}
  - {name: a part of a code span, run: docanary check, exit: 1, stdout: "0 matched, 1 stale"}
