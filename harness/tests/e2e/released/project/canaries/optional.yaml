needs: [no-such-mailer]
optional: few have it
steps:
  - run: no-such-mailer
