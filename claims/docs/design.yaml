# The page gives reasons. What it says of behaviour is bound on the page that describes it.
doc: docs/design.md
prose:
  - 'A canary for "it deletes no files" passes for a program that does nothing at all.'
  - "Two other signs do not tell honest canaries from gutted ones: spoiling a program's exit code, output or writes, and the overlap of words between sentence and canary."
  - "Process groups do not cover either case: a daemon leaves its group, and a dead parent sends no signal."
  - "ptrace sees those, but it changes how signals behave and keeps a subject from using a debugger."
  - "One type, in harness/src/rules.rs, knows the difference, and the rest of the code asks it about one rule at a time."
  - "So an operation first writes down what it is about to do, and the next command finishes or undoes it from that record."
  - "belay writes the store's packs itself, because meeting a cap means dropping single objects from a pack, which git gc offers no control over."
