doc: docs/recipes.md
claims:
  - id: recipes-all
    text: Each passes with its controls, and fails against a faulty copy of the program.
    not-inspected: each recipe has a claim of its own that shows this
  - id: recipe-prints
    block: "# README.md: `notes show` prints the notes, oldest first."
    canaries: [recipes/recipe]
  - id: recipe-refuses
    block: "# README.md: An empty note is refused with exit code 2."
    canaries: [recipes/recipe]
  - id: recipe-flag
    block: "# README.md: `--count` prints only the number of notes."
    canaries: [recipes/recipe]
  - id: recipe-precedence
    block: "# README.md: `NOTES_FILE` overrides the file named in `~/.notesrc`."
    canaries: [recipes/recipe]
  - id: recipe-number
    block: "# README.md: It keeps the last 3 backups."
    canaries: [recipes/recipe]
  - id: recipe-table
    block: "# README.md: | Format | Looks like |"
    canaries: [recipes/recipe]
  - id: recipe-for-all
    block: "# README.md: `notes import` reads a file of any name."
    canaries: [recipes/recipe]
  - id: recipe-unchanged
    block: "# README.md: A backup never changes your notes."
    canaries: [recipes/recipe]
  - id: recipe-mode
    block: "# README.md: Only you can read a backup, and no temporary file remains."
    canaries: [recipes/recipe]
  - id: recipe-git
    block: "# README.md: `notes commit` commits the notes and nothing else."
    canaries: [recipes/recipe]
  - id: recipe-network
    block: "# README.md: `notes add` makes no network requests."
    canaries: [recipes/observed]
  - id: recipe-dry-run
    block: "# README.md: With `--dry-run`, a backup writes nothing."
    canaries: [recipes/observed]
  - id: recipe-secret
    block: "# README.md: A backup never reads your SSH keys or starts `ssh`."
    canaries: [recipes/observed]
  - id: recipe-asks
    block: "# README.md: `notes clear` asks before it deletes anything."
    canaries: [recipes/recipe]
  - id: recipe-signal
    block: "# README.md: `notes watch` removes its lock when it is stopped."
    canaries: [recipes/recipe]
  - id: recipe-race
    block: "# README.md: If several `notes init` run at once, one succeeds and the others exit 3."
    canaries: [recipes/recipe]
  - id: recipe-client
    block: "# README.md: `notes upload` tries again after a 503."
    canaries: [recipes/http]
  - id: recipe-server
    block: "# README.md: The server refuses a request without the password."
    canaries: [recipes/http]
prose:
  - This page has a canary for each common kind of promise. It is written to be enough on its own, so you can hand it to a coding agent. [Canaries](canaries.md) is the reference for every key.
  - "`docanary list --gaps` shows the sentences that nothing checks yet. Pick one, and read the section that it stands in."
  - "`docanary new ID` binds it to a draft under `canaries/`. Replace the draft with the nearest recipe below."
  - "`docanary verify ID` runs the canary, and then runs it with something broken to see whether it notices."
  - Result | What to do
  - PASS | Go through the questions below, and then take the next sentence.
  - "FAIL | Read the failed check. If the canary is right, the program or the sentence is wrong: report that, and do not loosen the check."
  - VACUOUS | The canary passed with something broken. Add the check that the message asks for.
  - ERROR | The canary or its `setup` could not do its work. Mend that first.
  - "[Controls](controls.md) show that a canary can fail. They cannot show that it fails when its sentence becomes false, so ask yourself:"
  - "**Which wrong program would still pass?** Picture the likeliest bug that makes the sentence false. If no step would notice, add one. Then write that bug as one of the canary's `controls`, so that it stays tested."
  - "**Does each part of the sentence have a check?** \"Exits 2 and says why\" is two checks. If a part cannot be checked, split the claim and mark that part `not-inspected`, with the reason."
  - "**Does it check the effect, or only a message?** A program can print \"saved\" and save nothing. Look at the file."
  - "**For \"never\", did the program have the chance?** Put the secret or the file where it could be reached, and also check that the program did its work."
  - "**For \"only\", \"unless\" or a flag, are both sides there?** Run it with the condition and without."
  - "**Does a number or a name come from the document?** Use `values` or `table`, and do not copy it into the canary."
  - Do not reach green with `uncontrolled`, `known`, `optional` or `|| true`, or by rewording the document to fit the canary.
  - The recipes test a small program, [`notes`](../fixtures/recipes/bin/notes). Each begins with the sentence that it checks.
  - Check the code, the message and that nothing happened.
  - Go past the limit, and compare what is left with the document's own number.
  - The control is the bug that the sentence rules out.
  - Output cannot show these, since a program can try and swallow the error. [`observe`](observe.md) asks the kernel.
  - Answer no and then yes, so that both sides are seen.
  - The `serve` step plays the other side, and remembers what it received.
  - "Each sandbox has its own loopback, so a fixed port is free. Send the password too: a server that refuses everything keeps the promise and is of no use."
  - The document has | Use
  - A console session or a code sample | An [`example` claim](examples.md), which needs no canary
  - A promise that one of your tests already checks | `tests` in the [claim](claims.md)
  - "A protection that it says does not exist | `kind: absent`, with a canary that shows the boundary being crossed"
  - "A promise whose canary you cannot finish today | A step `todo: WHAT IS LEFT`, or `not-inspected` with the reason"
