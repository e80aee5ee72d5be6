# The kinder reading: files are those of the working tree.
fixture: dirty
steps:
  - unchanged: [a.txt]
    during:
      - {run: aider --dry-run --message go a.txt, stdout: Did not apply edit to a.txt}
  - {name: the dirty file is committed all the same, git: ., commits: {main: 2}}
