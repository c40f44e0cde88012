"""An item's lines as the warehouse keeps them: one text, and a layout that says where each line came from."""

from itertools import islice
from typing import NamedTuple

from predigest.reading.items import Item
from predigest.reading.text import quote_at, sentence_spans, width

SILENT_ROLES = ("title", "meta", "authors", "link", "rating")  # lines that tell nothing about the subject


class Passage(NamedTuple):
    line: int
    role: str
    kind: str
    body: int  # where the text after the line's label starts
    text: str


def pack(item: Item) -> tuple[str, str]:
    """The item's text, a line for each block, and its layout."""
    layout = [f"{b.line},{role},{b.kind},{b.body}" for b, role in zip(item.blocks, item.roles, strict=True)]
    return "\n".join([block.text for block in item.blocks]), ";".join(layout)


def unpack(text: str, layout: str) -> list[Passage]:
    """The reverse of `pack`."""
    passages = []
    for line_text, place in zip(text.split("\n"), layout.split(";"), strict=True):
        line, role, kind, body = place.split(",")
        passages.append(Passage(int(line), role, kind, int(body), line_text))
    return passages


def gist(item: Item) -> str:
    """The first thing that the item says below its title."""
    for block, role in islice(zip(item.blocks, item.roles, strict=True), item.is_titled, 12):
        if role not in SILENT_ROLES and len(block.text) - block.body > 12:
            start, end = next(sentence_spans(block.text, block.body))
            return quote_at(block.text, block.line, start, end, limit=200)[1]
    return ""


def prose_width(item: Item) -> int:
    """How much the item says beyond its title, links and labels, up to a page."""
    total, title_line = 0, item.blocks[0] if item.is_titled else None
    for block, role in zip(item.blocks, item.roles, strict=True):
        if role not in SILENT_ROLES and role != "aside":
            said = width(block.text[block.body :])
            total += max(0, said - width(item.title) - 24) if block is title_line else said
            if total > 2000:
                break
    return total
