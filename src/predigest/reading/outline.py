"""The tree of a file: sections under headings and bold lines, then entries, rows, parts and paragraphs."""

import re
from dataclasses import dataclass, field
from typing import Literal

from predigest.reading.block import Block
from predigest.reading.labels import is_collection
from predigest.reading.titles import PART, clean_title

_BOLD_RANK = 8
_CHAPTER = re.compile(r"\W*(?:[一二三四五六七八九十]+、|[IVX]+\. )")
_AFTER_TITLE = re.compile(r"[\W_]*(?:\([^()]*\)[\W_]*)*(?:[0-9.]{1,4} ?/ ?[0-9]{1,2}\W*)?$")


@dataclass(slots=True, eq=False)
class Node:
    """Something that may turn out to be an item. `subjects` fills in what it is about."""

    kind: Literal["file", "section", "entry", "row", "part", "paragraph"]
    blocks: list[Block]
    children: list["Node"] = field(default_factory=list)
    rank: int = 0  # of a section: the lower, the more it encloses
    paper: str = ""
    url: str = ""
    stars: float | None = None
    is_pointer: bool = False  # only says where its parent's subject is found: a link line, a rating
    is_titled: bool = False
    stands: bool = False  # has a subject of its own
    holds: int = 0  # how many things with a subject of their own lie below


def build_outline(blocks: list[Block]) -> Node:
    """The tree over labelled blocks. A file's only top heading is the root's own."""
    root = Node("file", [])
    tops = [block for block in blocks if block.kind == "heading" and block.level == 1]
    title = tops[0] if len(tops) == 1 and tops[0] is next(b for b in blocks if b.kind == "heading") else None
    footer, field_titles = _footer_start(blocks), _titles_over_fields(blocks)
    sections, entries = [root], list[Node]()
    for position, block in enumerate(blocks):
        if block is title:
            root.blocks.append(block)
            del sections[1:], entries[:]
        elif block.kind in ("rule", "end"):
            _close(sections, block, is_last=position == footer)
            entries.clear()
        elif (rank := _section_rank(block)) is not None or (rank := _BOLD_RANK * (position in field_titles)):
            while rank and sections[-1].rank >= rank:  # a `<details>` has rank 0, so only its end closes it
                sections.pop()
            if len(sections) > 100:  # `<details>` left open
                del sections[1:]
            node = Node("section", [block], rank=rank)
            sections[-1].children.append(node)
            sections.append(node)
            entries.clear()
        else:
            _add_leaf(block, sections[-1], entries)
    return root


def _section_rank(block: Block) -> int | None:
    if block.kind == "heading":
        return block.level
    if block.kind == "summary":
        return 0
    if block.kind != "text" or block.level or block.label:
        return None
    if block.plain[:1] == "【" and block.plain.endswith("】") and len(block.plain) < 80:
        return _BOLD_RANK
    if not block.bold or len(block.bold) > 240 or block.bold[-1] in "。.":
        return None
    before, _, after = block.text.partition(block.bold)
    if (before and clean_title(before)) or (after and not _AFTER_TITLE.match(block.plain[-len(after) :][:200])):
        return None
    return _BOLD_RANK - 1 if _CHAPTER.match(block.plain) else _BOLD_RANK


def _titles_over_fields(blocks: list[Block]) -> set[int]:
    """Where several short lines each stand right above a list of labelled fields, they are titles, marked or not."""
    found = {
        n
        for n, (above, block, below) in enumerate(zip(blocks, blocks[1:], blocks[2:], strict=False), 1)
        if below.label and below.kind == "entry" and block.kind == "text" and block.opens
        and not (block.level or block.label or len(block.text) > 160 or block.plain[-1:] in "。.:;")
        and (above.kind != "heading" or block.bold or is_collection(above.text))
    }  # fmt: skip
    return found if len(found) > 1 else set()


def _footer_start(blocks: list[Block]) -> int | None:
    """A last rule with only a few plain lines below it: those belong to the file, not to its last item."""
    for position in range(len(blocks) - 1, max(len(blocks) - 5, -1), -1):
        if blocks[position].kind == "rule":
            return position
        if blocks[position].kind != "text":
            break
    return None


def _close(sections: list[Node], block: Block, is_last: bool) -> None:
    if is_last:
        del sections[1:]
    elif block.kind == "rule":
        while sections[-1].rank == _BOLD_RANK:
            sections.pop()
    elif details := [n for n, section in enumerate(sections) if n and not section.rank]:
        del sections[details[-1] :]


def _add_leaf(block: Block, section: Node, entries: list[Node]) -> None:
    del entries[block.level - (block.kind == "entry") :]
    parent = entries[-1] if entries else section
    above = parent.children[-1] if parent.children else None
    if block.kind in ("entry", "row"):
        node = Node(block.kind, [block])
        entries.append(node)
    elif block.kind == "text" and PART.match(block.plain):
        node = Node("part", [block])
    elif above and not block.opens and above.kind == "part":
        parent, node = above, Node("paragraph", [block])
    elif above and not block.opens and above.kind == "paragraph" and not _starts_afresh(block, above):
        above.blocks.append(block)
        return
    else:
        node = Node("paragraph", [block])
    parent.children.append(node)


def _starts_afresh(block: Block, above: Node) -> bool:
    """Labelled, bold-led and linking lines are told apart even when no blank line parts them."""
    head = above.blocks[0]
    if head.label and head.body >= len(head.text):  # `**Abstract:**` alone on its line
        return bool(block.label)
    return bool(block.label or head.label or block.links or block.plain.startswith("http")) or (
        bool(block.bold) and block.text.startswith(block.bold)
    )
