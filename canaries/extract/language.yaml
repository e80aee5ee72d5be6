subjects: [docanary]
steps:
  - write:
      README.md: "It never deletes your notes.\n"
      README.ru.md: "Программа никогда не удаляет ваши заметки.\n"
  - {run: docanary init, stderr: {has: [does not know this language, README.ru.md]}}
  - {run: docanary extract, stderr: misses the promises}
  - {run: docanary check, stderr: misses the promises}
  - write: {docanary.yaml: "version: 2\ndocs: [{path: README.ru.md, strict: true}]\n"}
  - {run: docanary check 2>&1, exit: 1, stdout: {has: [UNCLAIMED, Программа], lacks: language}}
