version: 1
for-all: {content: file-content}
cases: 2
timeout: 60s
env: {NAME: notes.txt}
steps:
  - write: {notes.txt: {template: $CONTENT, mode: 644, age: 1h}, link: {link: notes.txt}, big: {size: 1k}, empty: {folder: true}}
  - unchanged: [notes.txt]
    during:
      - {run: keeper save "$NAME", stdout: {has: saved, lacks: [error], matches: ^saved}, stderr: {is: ""}}
  - {name: a copy, file: .keeper/copy, max-bytes: 1m}
  - {file: .keeper/other, absent: true}
controls:
  - {name: copies nothing, replace: {cp: "true"}, fails-at: a copy}
