subjects: [docanary]
steps:
  - run: |
      printf '%s\n\n```\ntool\n```\n\n' 'It never deletes your notes.' 'It always writes a copy first:' \
        'It only listens on localhost:' 'By default it waits ten seconds:' 'Install it like this:' > a.md
  - run: docanary extract a.md
    stdout: {has: [never deletes, always writes, only listens, By default], lacks: Install}
