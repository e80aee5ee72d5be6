steps:
  - write:
      a.md: "# 도구\n\nThe tool never sends your files anywhere.\n\nThanks to Ada.\n"
      b.md: "이 도구는 파일을 절대 삭제하지 않습니다.\n"
  - run: docanary extract a.md b.md
    stdout:
      is: |
        a.md:3: The tool never sends your files anywhere.
        b.md:1: 이 도구는 파일을 절대 삭제하지 않습니다.
  - run: docanary extract --json a.md | tr -d ' \n'
    stdout:
      is: '[{"doc":"a.md","line":3,"start":10,"end":51,"text":"Thetoolneversendsyourfilesanywhere."}]'
  - write: {docanary.yaml: "docs: [b.md]\n"}
  - {run: docanary extract, stdout: {has: b.md, lacks: a.md}}
  - {run: docanary extract a.md, stdout: {has: a.md, lacks: b.md}}
