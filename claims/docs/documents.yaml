doc: docs/documents.md
claims:
  - id: doc-formats
    table: {extension: Extension, format: Read as}
    canaries: [doc/formats]
    indifferent: {.txt: an extension that is not known is read as plain text too}
  - id: doc-mdx
    text: MDX is Markdown without its `import` and `export` statements and `{/* comments */}`.
    canaries: [doc/mdx-and-strings]
  - id: doc-strings
    text: In JSON and YAML each string value is a paragraph, and keys are not text.
    canaries: [doc/mdx-and-strings]
  - id: doc-plain-is-only-matched
    text: "Any other file, and a command's output, is plain text: claims are matched in it, and nothing has to be accounted for."
    canaries: [doc/plain]
  - id: doc-plain-text
    text: Plain text keeps `<FILE>` and `*`, and loses backticks, colours and the `//` or `#` before the lines of a comment.
    canaries: [doc/plain]
  - id: doc-normalised-alike
    text: A claim and its document are normalised alike before they are compared.
    canaries: [doc/blocks]
  - id: doc-text
    table: {md: Written, text: Text}
    canaries: [doc/text]
  - id: doc-site-text
    table: {md: For a site, text: Text}
    canaries: [doc/text]
  - id: doc-rst-text
    table: {rst: reStructuredText, text: Text}
    canaries: [doc/text]
  - id: doc-asciidoc-text
    table: {adoc: AsciiDoc, text: Text}
    canaries: [doc/text]
  - id: doc-man-text
    table: {man: Man page, text: Text}
    canaries: [doc/text]
  - id: doc-format-by-extension
    text: The extension chooses the format.
    canaries: [doc/versions]
  - id: doc-format-key
    text: To choose another, give the file's entry in `docs` a `format`.
    canaries: [doc/versions]
  - id: doc-formats-of-version-1
    text: "Under `version: 1`, reStructuredText, AsciiDoc and man pages are plain text unless `format` names them."
    canaries: [doc/versions]
  - id: doc-markup-or-words
    text: You can copy a sentence from the source with its markup, or type the words that it shows.
    canaries: [doc/entries, doc/versions]
  - id: doc-entries
    text: An option and its description, in any format's list of options, count as standing beside each other.
    canaries: [doc/entries]
  - id: doc-tables-and-code
    table: {format: Format, tables: Tables, code: Code blocks}
    canaries: [doc/tables-and-code]
  - id: doc-unguarded
    table: {warning: Warning, cure: What to do}
    canaries: [doc/unguarded]
  - id: doc-docstrings
    text: The docstrings that Sphinx's autodoc takes in are not read either, and get one warning for the whole project.
    canaries: [doc/docstrings]
  - id: doc-one-block
    text: A claim matches within one paragraph, list item or table cell.
    canaries: [doc/blocks]
  - id: doc-never-closed
    text: A code fence or a comment that is never closed gets a warning with its line.
    canaries: [doc/blocks]
  - id: doc-saved-otherwise
    text: A byte-order mark, CRLF line ends, decomposed Unicode and UTF-16 with a byte-order mark change nothing.
    canaries: [doc/encodings]
  - id: doc-other-encodings
    text: Markdown in any other encoding is refused with the line of the first byte that is not UTF-8.
    canaries: [doc/encodings]
  - id: doc-console-prompts
    text: A line that starts with `$ ` is a command, and the lines under it are its output.
    canaries: [doc/console]
  - id: doc-console-continues
    text: A command goes on while bash would ask for more, as after a backslash or in a here-document.
    canaries: [doc/console]
  - id: doc-console-dots
    text: In the output, `...` stands for any text in a line or, alone, for any lines.
    canaries: [doc/console]
  - id: doc-limits
    table: {what: What, limit: Exit 2 past}
    canaries: [doc/limits]
  - id: doc-expansion-limit
    text: The limit for attributes also holds for a man page's macros and for substitutions in reStructuredText.
    not-run: a debug build takes seconds to reach it, so `cargo test` checks it
  - id: doc-block-limit
    text: A document of over a million blocks, such as paragraphs, quotes, cells and strings, is exit 2 as well.
    canaries: [doc/block-limit]
  - id: doc-fidelity
    text: "It fails if under 95% of our sentences stand word for word in the tool's text, or if we miss over 5% of the words in its prose."
    not-run: it needs docutils, Asciidoctor and mandoc, so .ci/run calls ci/formats.sh
  - id: doc-fidelity-figures
    table: {pages: Pages, tool: Tool, exact: Word for word, missed: Missed}
    not-inspected: a measurement, which ci/formats.sh takes
  - id: doc-growth
    text: "By `bench/formats.sh`, a page of 10 MB takes 10x to 11x the time of one of 1 MB and about 6x the memory, in each format."
    not-inspected: a timing, which bench/formats.sh measures
prose:
  - "The pages come from Debian 12 packages:"
  - "`ci/formats.sh` compares our reading of real pages with each format's own tool."
  - Text that docanary does not read can change without failing the gate.
  - Where the source has an attribute, a substitution or a line of roff macros, type the words.
  - In the tables below, `\n` stands for a line break and `\t` for a tab.
