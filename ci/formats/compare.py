"""Compares docanary's reading of real pages with the HTML that each format's own tool makes.

Two shares are taken for each format. Of our sentences, how many stand word for word in the
reference's text? Of the words in the reference's prose, how many are in a sentence that we miss?
Case counts. Punctuation counts too, but for the shape of quotes and dashes.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path

LEAST_EXACT = 0.95
MOST_MISSED = 0.05

BLOCKS = set("blockquote caption dd div dt h1 h2 h3 h4 h5 h6 li p pre section td th tr".split())
# What a tool adds around the page, and the marks of footnotes.
FURNITURE = {"head", "foot", "footnote", "footnote-reference", "label", "contents", "sectnum"}
BULLET = re.compile(r"^\s*•")
SHAPES = str.maketrans("‘’“”‐−–⟨⟩", "''\"\"---<>", "\u200b\u00ad")


class Shown(HTMLParser):
    """The text of a page, and those of its paragraphs that are not preformatted."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.text: list[str] = []
        self.prose: list[str] = [""]
        self.open: list[tuple[str, bool]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = set((dict(attrs).get("class") or "").split())
        if tag in BLOCKS:
            self.prose.append("")
        if tag not in ("br", "col", "hr", "img", "link", "meta"):
            self.open.append((tag, tag in ("head", "style") or bool(classes & FURNITURE)))

    def handle_endtag(self, tag: str) -> None:
        if tag in BLOCKS:
            self.prose.append("")
        if any(name == tag for name, _ in self.open):
            while self.open.pop()[0] != tag:
                pass

    def handle_data(self, data: str) -> None:
        if not any(is_furniture for _, is_furniture in self.open):
            self.text.append(data)
            if not any(name == "pre" for name, _ in self.open):
                self.prose[-1] += data


@dataclass
class Format:
    name: str
    extension: str
    globs: list[str]
    reference: list[str]
    is_wanted: Callable[[str], bool] = lambda _: True


def is_mdoc(source: str) -> bool:
    return re.search(r"^\.Dd", source, re.MULTILINE) is not None


MANDOC = ["mandoc", "-Thtml", "-Ofragment"]
DOCUTILS = ["rst2html", "--report=5", "--halt=5", "--no-file-insertion", "--no-doc-info"]
FORMATS = [
    Format("reStructuredText", "rst", ["doc/docutils-doc/**/*.txt*"], DOCUTILS),
    Format(
        "AsciiDoc",
        "adoc",
        ["doc/git-doc/**/*.txt"],
        ["asciidoctor", "--embedded", "--quiet", "-a", "showtitle", "-o", "-", "-"],
    ),
    Format("man", "1", ["man/man?/*.gz"], MANDOC, lambda source: not is_mdoc(source)),
    Format("mdoc", "1", ["man/man?/*.gz"], MANDOC, is_mdoc),
]


def squeezed(text: str) -> str:
    return "".join(unicodedata.normalize("NFC", text).translate(SHAPES).split())


def sources(form: Format, share: Path, every: int) -> Iterator[tuple[str, str]]:
    """The name and text of each page, less those that only point at another."""
    paths = sorted(path for glob in form.globs for path in share.glob(glob))
    for path in [path for path in paths if not path.is_symlink()][::every]:
        saved = path.read_bytes()
        text = (gzip.decompress(saved) if path.suffix == ".gz" else saved).decode(errors="replace")
        if form.is_wanted(text) and not re.search(r"^\.so ", text, re.MULTILINE):
            # No include is followed, on either side.
            yield path.name, re.sub(r"^include::.*\n", "", text, flags=re.MULTILINE)


def compare(form: Format, options: argparse.Namespace, scratch: Path) -> bool:
    pages = ours = exact = words = missed = 0
    page = scratch / f"page.{form.extension}"
    for name, source in sources(form, options.share, options.every):
        page.write_text(source)
        read = json.loads(subprocess.check_output([options.sentences, page]))
        html = subprocess.run(form.reference, input=source, capture_output=True, text=True).stdout
        shown = Shown(html)
        theirs, mine = squeezed("".join(shown.text)), squeezed("".join(read["sentences"]))
        extra = [it for it in read["sentences"] if squeezed(it) not in theirs]
        blocks = [BULLET.sub("", block) for block in shown.prose]
        prose = [it for block in blocks for it in re.split(r"(?<=[.!?:])\s+", block)]
        lost = [it for it in prose if squeezed(it) not in mine]
        pages += 1
        ours += len(read["sentences"])
        exact += len(read["sentences"]) - len(extra)
        words += sum(len(it.split()) for it in prose)
        missed += sum(len(it.split()) for it in lost)
        if options.show:
            for label, texts in ("ours", extra), ("theirs", lost), ("warning", read["warnings"]):
                for text in texts:
                    print(f"{name}: {label}: {' '.join(text.split())}")
    print(
        f"{form.name}: {pages} pages, {exact / ours:.1%} of our {ours} sentences word for word, "
        f"{missed / words:.1%} of {words} words of prose missed"
    )
    return exact / ours >= LEAST_EXACT and missed / words <= MOST_MISSED


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", help="the example program of that name")
    parser.add_argument("share", type=Path, help="a folder laid out like /usr/share")
    parser.add_argument("--format", choices=[form.name for form in FORMATS], action="append")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth page")
    parser.add_argument("--show", action="store_true", help="print each difference")
    options = parser.parse_args()
    chosen = [form for form in FORMATS if form.name in (options.format or [form.name])]
    with tempfile.TemporaryDirectory() as scratch:
        held = [compare(form, options, Path(scratch)) for form in chosen]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
