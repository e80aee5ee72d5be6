subjects: [docanary]
steps:
  - write:
      a.md: "# 도구\n\nThe tool never sends your files anywhere.\n\nThanks to Ada.\n"
      b.md: "이 도구는 파일을 절대 삭제하지 않습니다.\n"
      c.md: "欢迎使用。它从不覆盖文件。\n\nようこそ。ファイルは上書きしません。\n"
  - run: docanary extract a.md b.md c.md
    stdout:
      is: |
        a.md:3: The tool never sends your files anywhere.
        b.md:1: 이 도구는 파일을 절대 삭제하지 않습니다.
        c.md:1: 它从不覆盖文件。
        c.md:3: ファイルは上書きしません。
  - run: docanary extract --json a.md | tr -d ' \n'
    stdout:
      is: '[{"doc":"a.md","line":3,"start":10,"end":51,"text":"Thetoolneversendsyourfilesanywhere."}]'
  - write: {docanary.yaml: "docs: [b.md]\n"}
  - {run: docanary extract, stdout: {has: b.md, lacks: a.md}}
  - {run: docanary extract a.md, stdout: {has: a.md, lacks: b.md}}
