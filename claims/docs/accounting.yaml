doc: docs/accounting.md
claims:
  - id: claims-unclaimed
    text: "Words that no claim or `prose` entry covers are UNCLAIMED in three places:"
    canaries: [claim/accounting]
  - id: claims-rule-strict
    text: "Anywhere in a `strict` document, headings aside."
    canaries: [claim/accounting]
  - id: claims-rule-beside
    text: 'In the paragraph, list or table of a claim that has canaries, which catches an added "Except on Windows."'
    canaries: [claim/accounting]
  - id: claims-rule-promise
    text: In a sentence that reads as a promise.
    canaries: [claim/accounting]
  - id: claims-footnotes-and-signs
    text: A claim's paragraph includes its footnotes. A cross such as ❌ counts as a word, and so does a sign that touches a claim, as in `dir/*`.
    canaries: [claim/marks]
  - id: claims-write
    text: Records unclaimed text, but leaves what is beside a bound claim for you to judge.
    canaries: [claim/upkeep]
  - id: claims-beside
    text: Records that text too, once you have read it.
    canaries: [claim/upkeep]
  - id: claims-prose
    text: "A `prose` entry covers every occurrence, and warns if there is none."
    canaries: [claim/accounting]
  - id: accounting-drafts
    text: "What the extractor takes for a promise becomes a claim that is `not-inspected`, and the rest becomes `prose`."
    canaries: [claim/upkeep]
  - id: accounting-tied
    text: "What `--beside` records names the claim that it stands beside. The same words beside another claim are UNCLAIMED again."
    canaries: [claim/places]
  - id: accounting-row-whole
    text: "A table's row is one statement, and is recorded whole."
    canaries: [claim/places]
  - id: accounting-row-cells
    text: "Once any part of a row is bound, changing or swapping its other cells fails the gate."
    canaries: [claim/places]
  - id: accounting-order
    text: "So does reordering a numbered list that a bound claim is in or leads into."
    canaries: [claim/places]
  - id: accounting-untied
    text: "A `prose` entry on a single cell or item, tied to no place, covers neither."
    canaries: [claim/places]
  - id: accounting-withdrawals
    table: {where: Where, example: Text that fails the gate}
    canaries: [claim/withdrawal]
  - id: accounting-cleared
    text: "If the claim still holds, record that text with `extract --write --beside`, or name the heading with `under`. Other edits nearby stay green."
    canaries: [claim/withdrawn]
  - id: claims-unseen-edits
    kind: absent
    text: "It does not see a changed link target, or a retraction in other words such as \"We changed our minds.\""
    canaries: [claim/withdrawn]
  - id: accounting-languages
    text: "Fixed lists of phrases decide this, in the extractor's four languages."
    canaries: [claim/withdrawn]
  - id: accounting-default-heading
    text: "A heading that states a default, such as \"backup (default: true)\", counts as a promise."
    canaries: [claim/recorded]
  - id: accounting-console
    text: "`init` and `extract --write` record each console block as an `example` claim. It is `not-inspected`, and is run only once you remove that line."
    canaries: [claim/recorded]
  - id: accounting-console-strict
    text: "A console block that is not recorded is UNCLAIMED only in a `strict` document."
    canaries: [claim/recorded]
prose:
  - {text: "Command | Does", beside: claims-write}
  - {text: "extract --write | Records unclaimed text, but leaves what is beside a bound claim for you to judge.", beside: claims-write}
  - {text: "extract --write --beside | Records that text too, once you have read it.", beside: claims-beside}
