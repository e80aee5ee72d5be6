doc: docs/tutorial.md
claims:
  - id: tutorial-init
    example: cat > tidy.py <<'END'
    fixture: tutorial
  - id: tutorial-new
    example: cat >> docanary.yaml <<'END'
    fixture: tutorial
    setup: [sh ../replay 1]
  - id: tutorial-vacuous
    example: cat > canaries/keeps-notes.yaml <<'END'
    fixture: tutorial
    setup: [sh ../replay 2]
  - id: tutorial-pass
    example: "echo '  - {file: scratch.tmp, absent: true}' >> canaries/keeps-notes.yaml"
    fixture: tutorial
    setup: [sh ../replay 3]
  - id: tutorial-code-drifts
    example: cp tidy.py tidy.old && sed 's/\*\.tmp/*.t*/' tidy.old > tidy.py
    fixture: tutorial
    setup: [sh ../replay 4]
  - id: tutorial-text-drifts
    example: printf '# tidy\n\nIt never deletes or changes your notes.\n' > README.md
    fixture: tutorial
    setup: [sh ../replay 5]
