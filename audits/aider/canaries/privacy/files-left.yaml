fixture: dirty
setup:
  - run: sed -i -E '/history-file|gitignore/d' ~/.aider.conf.yml
steps:
  - observe:
      writes:
        only: [a.txt, .gitignore, .git/**, .aider*, ~/.aider, ~/.aider/**, $TMPDIR/**]
        has: [.aider.chat.history.md, .aider.input.history]
    during:
      - run: aider --message my-own-words a.txt
  - {file: .aider.chat.history.md, has: my-own-words}
  - {file: .aider.input.history, has: my-own-words}
  - {file: .gitignore, has: .aider*}
