"""Reads one note, paper card or work queue."""

import re
from dataclasses import dataclass

from predigest.errors import UnreadableError
from predigest.reading.arxiv import ids_in
from predigest.reading.block import Block
from predigest.reading.dates import Stamp, stamp_in_text
from predigest.reading.front_matter import Field, split_front_matter
from predigest.reading.items import Item, split_items
from predigest.reading.labels import read_label, role_of
from predigest.reading.lexicon import lexicon
from predigest.reading.links import BARE_URL
from predigest.reading.markdown import read_blocks
from predigest.reading.mentions import Mention, find_mentions
from predigest.reading.outline import Node, build_outline
from predigest.reading.ratings import rating_in_field
from predigest.reading.subjects import mark_subjects
from predigest.reading.text import narrow, width
from predigest.reading.titles import clean_title

DATE_KEYS = ("date", "datetime", "日期", "created", "created_at", "timestamp", "time", "时间", "updated", "published")
_REASONING = re.compile(r"(?ms)^[ \t]*<(think|thinking|reasoning|scratchpad)>(?:.{0,200000}?</\1>|.*?(?=^#{1,6} |\Z))")
_HEADER_LINES = 6


@dataclass(slots=True)
class Note:
    items: list[Item]
    mentions: list[Mention]
    dated: Stamp  # the date that the front matter or header states
    timed: Stamp  # the first time of day that they state, with the date on its own line if there is one
    date_problem: str  # why the stated date is unusable; it matters only if the path has none
    is_empty: bool
    warnings: list[str]


def read_note(text: str) -> Note:
    """The items of a note, the papers they mention, and when it says it was written."""
    fields, blocks, warnings = labelled_blocks(text)
    root = build_outline(blocks)
    _read_fields(fields, root)
    mark_subjects(root)
    items = split_items(root) or [Item("frame", "", (), blocks=[Block("text", 1)], roles=[""], scopes=[""])]
    title = next((clean_title(field.value) for field in fields if field.key in ("title", "标题")), "")
    if title and items[0].kind == "file":
        items[0].title, items[0].is_titled = title, True
    mentions = find_mentions(text, items)
    stated = [value for key in DATE_KEYS for name, value, _ in fields if name == key] + header_lines(blocks)
    return Note(items, mentions, *_stamps(stated), not mentions and _is_stub(items), warnings)


def labelled_blocks(text: str) -> tuple[list[Field], list[Block], list[str]]:
    """A file's front matter, its visible lines with their labels, and warnings on what was left out."""
    fields, body, warnings = split_front_matter(text)
    if "<think" in body or "<reasoning" in body or "<scratchpad" in body:
        body, leaks = _REASONING.subn(lambda found: "\n" * found[0].count("\n"), body, count=50)
        warnings += ["leaked model reasoning was left out"] * bool(leaks)
    last_line = body[-400:].rpartition("\n")[2]
    if last_line.count("](") > last_line.count(")") or last_line.count("**") % 2:
        warnings.append("the last line seems cut off")
    blocks = read_blocks(body)
    for block in blocks:
        read_label(block)
    return fields, blocks, warnings


def header_lines(blocks: list[Block]) -> list[str]:
    """The title and the short lines below it, up to the first section or item."""
    lines = []
    for position, block in enumerate(blocks[:_HEADER_LINES]):
        is_item = block.kind == "row" or (block.kind == "entry" and not block.label) or ids_in(block.plain)
        if position and (block.kind == "heading" or is_item):
            break
        if block.kind == "heading" or block.label == "meta" or width(block.text) <= 120:
            lines.append(block.text)
    return lines


def _read_fields(fields: list[Field], root: Node) -> None:
    """Front matter becomes the first lines of the file's own item, and may name its subject."""
    nodes = []
    for key, value, line in fields:
        role = role_of(key) or "meta"
        if value.startswith(("[{", "{")):  # serialised data, which no reader sees
            continue
        plain = narrow(value)
        if key in ("title", "标题") and not root.blocks:
            root.blocks.append(Block("field", line, text=value, plain=plain))
            continue
        if role == "link" or "arxiv" in key:
            papers, url = set(ids_in(plain)), BARE_URL.match(plain)
            root.paper = root.paper or (papers.pop() if len(papers) == 1 else "")
            root.url = root.url or (url[0] if url else "")
        elif role == "rating" and root.stars is None:
            root.stars = rating_in_field(key, plain)
        label = "authors" if key == "authors" else "meta" if role in ("link", "rating") else role
        nodes.append(Node("paragraph", [Block("field", line, text=value, plain=plain, label=label)]))
    root.children[:0] = nodes


def _stamps(lines: list[str]) -> tuple[Stamp, Stamp, str]:
    dated = timed = Stamp()
    for line in lines:
        try:
            stamp = stamp_in_text(line)
        except UnreadableError as problem:
            if not dated.day:
                return dated, timed, str(problem)
            continue
        if stamp.day and not dated.day:
            dated = stamp
        if stamp.clock and not timed.clock:
            timed = stamp
    return dated, timed, ""


def _is_stub(items: list[Item]) -> bool:
    """A note with nothing in it but a heading, boilerplate, or a line that says there is nothing."""
    if any(item.kind != "file" and (item.url or item.stars is not None) for item in items):
        return False
    lines = [
        block.plain.lower()
        for item in items
        for block, role in zip(item.blocks, item.roles, strict=True)
        if role not in ("title", "meta", "authors") and block.text
    ]
    if len(lines) > 6:
        return False
    rest = [line for line in lines if not lexicon("cue.stub", "cue.boilerplate").find(line)]
    says_so = any(lexicon("cue.stub").find(line) and "%" not in line for line in lines)
    return not rest or (says_so and sum(map(width, rest)) < 40)
