"""Reads a living document: its sections, the entries in them, and what its header says of its version."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from predigest.errors import UnreadableError
from predigest.reading.arxiv import ids_in
from predigest.reading.block import Block
from predigest.reading.dates import Stamp, stamp_in_text
from predigest.reading.front_matter import split_front_matter
from predigest.reading.items import Item
from predigest.reading.lexicon import lexicon
from predigest.reading.note import labelled_blocks
from predigest.reading.outline import Node, build_outline
from predigest.reading.subjects import papers_of
from predigest.reading.text import language_of, narrow, width
from predigest.reading.titles import clean_title, marked_title, name_before, title_of

_NUMBER = re.compile(
    r"\W*?(?:§ ?([0-9][0-9.]*)|([0-9]{1,2}(?:\.[0-9]{1,2})*)(?:[.、)] ?| )(?![0-9])|(\((?:[0-9]{1,2}|[a-z]{1,3})\))"
    r"|([IVX]{1,4})\. |([一二三四五六七八九十]{1,3})、)"
)
_VERSION = re.compile(r"(?i)(?<![a-z0-9])v[0-9]+(?:\.[0-9]+)*(?![a-z0-9])")
_COUNT = re.compile(r"\s*[(（][0-9]+ ?[条篇件]?[)）]$")


@dataclass(slots=True, eq=False)
class Section:
    heading: str  # as written
    number: str  # in the document's own numbering, such as `§1.(3)`; may be empty
    name: str  # the heading without number, emoji or count
    line: int
    above: tuple[str, ...]  # the names of the sections that enclose it
    is_unfiled: bool  # contents, news, a changelog: nothing is filed here
    has_subsections: bool = False


@dataclass(slots=True)
class Entry:
    section: Section
    title: str
    blocks: list[Block]
    papers: list[str]
    is_linked: bool
    group: str  # the bold line that it stands under, if any

    @property
    def line(self) -> int:
        return self.blocks[0].line

    @property
    def text(self) -> str:
        return " ".join(block.plain for block in self.blocks)

    def as_item(self) -> Item:
        """The entry in the shape from which claims are read."""
        blank = [""] * len(self.blocks)
        paper = self.papers[0] if len(self.papers) == 1 else ""
        return Item("entry", self.title, (), paper, blocks=self.blocks, roles=blank, scopes=blank)


@dataclass(slots=True)
class Document:
    title: str = ""
    sections: list[Section] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    @property
    def language(self) -> str:
        return language_of(
            " ".join([entry.text[:400] for entry in self.entries[:200]] + [s.name for s in self.sections])
        )


def read_document(text: str) -> Document:
    """The sections and entries of a living document."""
    root = build_outline(labelled_blocks(text)[1])
    document = Document(clean_title(root.blocks[0].text) if root.blocks else "")
    top = Section(document.title, "", document.title, 1, (), is_unfiled=True)
    _walk(root, top, document)
    return document


def read_version(text: str) -> tuple[str, Stamp]:
    """The version label and the time that the header of a living document or work queue states."""
    fields, body, _ = split_front_matter(text[:4000])
    lines = [f"{key.replace('_', ' ')} {value}".replace("date ", "updated ", 1) for key, value, _ in fields]
    lines += [line for line in re.split(r"\n#{2,6} ", body)[0].split("\n") if line.strip()][:6]
    label, stamp = "", Stamp()
    for line in map(narrow, lines):
        version = _VERSION.search(line) if "http" not in line else None
        if lexicon("cue.version").find(line.lower()) or (version and width(line) < 80) or line.startswith("# "):
            label = label or (version[0] if version else "")
            with suppress(UnreadableError):
                stamp = stamp if stamp.day else stamp_in_text(line)
    return label, stamp


def _walk(node: Node, section: Section, document: Document, group: str = "") -> None:
    for child in node.children:
        head = child.blocks[0]
        if head.kind in ("heading", "summary") and not _is_entry_heading(head):
            section.has_subsections = True
            document.sections.append(_section(head, section if node.kind != "file" else None))
            _walk(child, document.sections[-1], document)
        elif child.kind == "section" and head.kind == "text" and not any(c.blocks[0].label for c in child.children):
            _walk(child, section, document, clean_title(head.bold))
        elif head.kind != "code":
            document.entries.append(_entry(child, section, group))


def _is_entry_heading(head: Block) -> bool:
    """Some lists give each paper a heading of its own."""
    return bool(papers_of(head))


def _section(head: Block, parent: Section | None) -> Section:
    found = _NUMBER.match(head.plain)
    number = next(part for part in found.groups() if part).rstrip(".") if found else ""
    name = _COUNT.sub("", clean_title(head.text[found.end() :] if found else head.text)) or head.text
    above = parent.number.removeprefix("§") if parent else ""
    if number and above and "." not in number and not (found and found[1]):
        number = f"{above}.{number}"
    lower = narrow(name).lower()
    covered = sum(width(lower[start:end]) for start, end, _ in lexicon("heading.unfiled").find(lower))
    is_unfiled = covered * 2 >= width(lower) or (covered > 0 and lower.endswith(("新闻", "支持", " news")))
    return Section(
        " ".join(head.text.split()),
        "§" + number if number else "",
        name,
        head.line,
        (*parent.above, parent.name) if parent else (),
        is_unfiled or bool(parent and parent.is_unfiled),
    )


def _entry(node: Node, section: Section, group: str) -> Entry:
    blocks, waiting = [], [node]
    while waiting:
        current = waiting.pop()
        blocks += current.blocks
        waiting += reversed(current.children)
    head = blocks[0]
    urls = [url for block in blocks for _, url in block.links]
    papers = list(dict.fromkeys(ids_in(" ".join([*(block.plain for block in blocks), *urls]))))
    title = clean_title(head.bold) if head.kind == "row" else marked_title(head)
    if not title and papers and (at := head.plain.find(papers[0])) >= 0:
        title = name_before(head.text, at)
    return Entry(section, title or title_of(head), blocks, papers, bool(papers or urls), group)
