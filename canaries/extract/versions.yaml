subjects: [docanary]
steps:
  - write:
      README.md: |
        It never deletes a file.

        기존 파일은 덮어쓰지 않습니다.

        欢迎使用。它从不覆盖文件。

        ようこそ。ファイルは上書きしません。
  - {name: no project, run: docanary extract README.md, stdout: {has: [": 它从不覆盖文件。", ": ファイルは"]}}
  - write: {docanary.yaml: "version: 2\n"}
  - {run: docanary extract, stdout: {has: [never, 덮어쓰지, ": 它从不覆盖文件。", ": ファイルは"]}}
  - write: {docanary.yaml: "version: 1\n"}
  - {run: docanary extract, stdout: {has: [never, 덮어쓰지], lacks: [文件, ファイル]}}
  - write: {docanary.yaml: "version: 2\nextractor: 1\n"}
  - {name: pinned, run: docanary extract, stdout: {has: never, lacks: [文件, ファイル]}}
