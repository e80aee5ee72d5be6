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
    table: {written: Written, text: Text}
    canaries: [doc/text]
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
  - id: doc-block-limit
    text: A document of over a million blocks, such as paragraphs, quotes, cells and strings, is exit 2 as well.
    canaries: [doc/block-limit]
prose:
  - Here `\n` stands for a line break and `\t` for a tab.
