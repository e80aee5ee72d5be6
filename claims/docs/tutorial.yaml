doc: docs/tutorial.md
claims:
  - id: tutorial-scan
    example: docanary scan || echo "exit $?"
    fixture: tutorial
    setup: [sh ../replay 1]
  - id: tutorial-init
    example: docanary init --scan
    fixture: tutorial
    setup: [sh ../replay 2]
  - id: tutorial-vacuous
    example: docanary new readme-never-deletes-your-notes --canary keeps-notes
    fixture: tutorial
    setup: [sh ../replay 3]
  - id: tutorial-pass
    example: "echo '  - {file: scratch.tmp, absent: true}' >> canaries/keeps-notes.yaml"
    fixture: tutorial
    setup: [sh ../replay 4]
  - id: tutorial-code-drifts
    example: sed -i 's/\*\.tmp/*.t*/' bin/tidy
    fixture: tutorial
    setup: [sh ../replay 5]
  - id: tutorial-text-drifts
    example: sed -i 's/never deletes/never deletes or changes/' README.md
    fixture: tutorial
    setup: [sh ../replay 6]
  - id: tutorial-downgrade
    example: git init -q -b main && git add -A && git commit -qm "Verify the README"
    fixture: tutorial
    setup: [sh ../replay 7]
  - id: tutorial-program
    example: mkdir bin && cat > bin/tidy <<'END'
    fixture: tutorial
    uncontrolled: it only writes the files that the other examples start from
# These tell what the example beside each of them shows.
prose:
  - "init writes a claim for each sentence that reads as a promise, and with --scan it keeps the scan as well:"
  - The gate is the exit code of verify.
  - "It holds, because the claim says openly that nothing checks it."
  - "new binds the claim to a draft, which you then fit to the sentence."
  - "A canary runs in an empty throwaway folder, with tidy on its PATH."
  - "VACUOUS means that the canary also passed when docanary replaced tidy with a program that does nothing, so it shows nothing."
