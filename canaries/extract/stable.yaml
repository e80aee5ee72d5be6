subjects: [docanary]
steps:
  - write:
      plain.md: "Old copies are removed after a week. See the wiki.\n"
      wrapped.md: "Old copies are\r\nremoved after a week. See\r\nthe wiki.\r\n"
      among-prose.md: "Welcome! We love it. Old copies are removed after a week. Please star us.\n"
      among-promises.md: "It never deletes a file. See the wiki. It exits with status 2 on errors.\n"
      option.md: "# tuck\n\n## `--prune`\n\nRemove empty folders\n"
      plan.md: "# tuck\n\n## Roadmap\n\nRemove empty folders\n"
  - name: wrapping and neighbours
    run: docanary extract plain.md wrapped.md among-prose.md
    stdout:
      is: |
        plain.md:1: Old copies are removed after a week.
        wrapped.md:1: Old copies are removed after a week.
        among-prose.md:1: Old copies are removed after a week.
  - {run: docanary extract among-promises.md, stdout: {has: [never deletes, exits], lacks: wiki}}
  - name: the heading
    run: docanary extract option.md plan.md
    stdout: {is: "option.md:5: Remove empty folders"}
