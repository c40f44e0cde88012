"""Finds the parts of a brief, in Markdown or flattened to plain text, in Chinese or English."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from urllib.parse import unquote

from predigest.errors import UnreadableError
from predigest.reading.arxiv import ids_in
from predigest.reading.block import Block
from predigest.reading.dates import stamp_in_text
from predigest.reading.labels import read_label
from predigest.reading.lexicon import lexicon
from predigest.reading.markdown import read_blocks
from predigest.reading.text import width

_NUMBERED_PART = re.compile(r"\W*(?:[一二三四五六七八九]、|(?:part )?(?:[0-9]|[ivx]{1,3})[.:)] )")
_INCREMENT = re.compile(r"\W*(?:增量|主线|increment|item) ?#?([0-9]{1,3})(?![0-9]| ?[条件])")
_NOTE_PATH = re.compile(
    r"(?:inbox|paper_cards)/(?:(?!inbox/)[^\s`*()\[\]<>|,;→]){1,300}?\.(?:md|markdown|txt)", re.IGNORECASE
)
_PARTS = ("flags", "sources", "papers", "increments", "status")


class Finding(NamedTuple):
    kind: str
    line: int
    message: str


@dataclass
class Listing:
    """The net-new or the carried-over list."""

    title: Block
    papers: dict[str, int] = field(default_factory=dict)  # with the line of each


@dataclass
class Brief:
    blocks: list[Block]
    parts: dict[str, list[Block]]  # `header`, and those of `_PARTS`
    increments: list[list[Block]]
    main_count: int
    listings: dict[str, Listing]  # `net_new` and `carried_over`

    @property
    def day(self) -> date | None:
        for block in self.blocks[:3]:
            with suppress(UnreadableError):
                if day := stamp_in_text(block.text).day:
                    return day
        return None


def read_brief(text: str) -> Brief:
    """Headings are known by their words, so it does not matter whether their markup survived."""
    blocks = read_blocks(text)
    brief = Brief(blocks, {name: [] for name in ("header", *_PARTS)}, [], 0, {})
    part, listing, is_adjacent, part_level = "header", None, False, 9
    for position, block in enumerate(blocks):
        read_label(block)
        lower = block.plain.lower()
        is_inner = part == "increments" and block.kind == "heading" and block.level > part_level
        if position and not is_inner and (found := _part_of(block, lower)):
            part, listing, part_level = found, None, block.level if block.kind == "heading" else 9
        elif _opens_increment(block, lower, part):
            part, listing = "increments", None
            brief.increments.append([])
            brief.main_count += not is_adjacent
        elif part == "increments" and _is_title(block, lower) and _names(lower, "adjacent"):
            brief.increments.append([])
            is_adjacent = True
        if part != "increments" or not _INCREMENT.match(lower):
            name = _listing_of(block, lower, part)
            if name:
                part, listing = "papers", brief.listings.setdefault(name, Listing(block))
        brief.parts[part].append(block)
        if part == "increments" and brief.increments:
            brief.increments[-1].append(block)
        if listing:
            listing.papers |= {paper: block.line for paper in _listed(block) if paper not in listing.papers}
    return brief


def _names(lower: str, key: str) -> bool:
    return bool(lexicon(f"audit.{key}").find(lower))


def _is_title(block: Block, lower: str) -> bool:
    return block.kind == "heading" or (block.kind == "text" and width(lower) <= 60 and "。" not in lower)


def _part_of(block: Block, lower: str) -> str | None:
    is_numbered = block.number is not None and block.level == 1 and width(lower) <= 44 and ":" not in lower
    is_marked = block.kind == "heading" or block.text == block.bold or _NUMBERED_PART.match(lower)
    if _INCREMENT.match(lower) or not (is_numbered or (_is_title(block, lower) and (is_marked or width(lower) <= 24))):
        return None
    hits = [(part, hit) for part in _PARTS for hit in lexicon(f"audit.{part}").find(lower)]
    if not is_marked:  # with no markup at all, the words have to be most of the line
        hits = [(part, hit) for part, hit in hits if (hit[1] - hit[0]) * 2 >= len(lower) and not ids_in(lower)]
    return hits[0][0] if hits else None


def _opens_increment(block: Block, lower: str, part: str) -> bool:
    if _INCREMENT.match(lower) and block.kind != "row" and part in ("header", "status", "increments"):
        return True
    return part == "increments" and block.kind == "heading" and bool(re.match(r"\W*[0-9]{1,2}[.)、]", lower))


def _listing_of(block: Block, lower: str, part: str) -> str | None:
    lead = lower.partition(":")[0]
    is_title = block.kind == "heading" or block.text == block.bold
    if block.kind == "row" or width(lead) > 60 or ids_in(lead) or not (part == "papers" or is_title):
        return None
    hits = lexicon("audit.net_new", "audit.carried_over").find(lead)
    if not hits or (part != "papers" and hits[0][0] > 6):
        return None
    return hits[0][2][0].removeprefix("audit.")


def papers_in(block: Block) -> list[str]:
    """The ids that a line writes or links, other than in the names of files."""
    return list(
        dict.fromkeys(ids_in(" ".join([_NOTE_PATH.sub("", block.plain), *(u for _, u in block.links if "://" in u)])))
    )


def _listed(block: Block) -> list[str]:
    """A table row lists its first id; the others are only mentioned."""
    return papers_in(block)[: 1 if block.kind == "row" else None]


def paths_in(block: Block) -> list[str]:
    """The workspace files that a line cites, by link or by name."""
    linked = [unquote(url.partition("#")[0]) for _, url in block.links if url and ":" not in url and url[0] != "#"]
    written = block.text
    for text, _ in block.links:
        written = written.replace(text, " ")
    return list(
        dict.fromkeys([re.sub(r"^(?:\.\./){1,2}|^\./", "", path) for path in linked] + _NOTE_PATH.findall(written))
    )
