"""What field labels and headings announce: `**Authors:** …`, `### 核心贡献`, `## Top stories`."""

import re
from functools import lru_cache

from predigest.reading.arxiv import ID_SPELLING
from predigest.reading.block import Block
from predigest.reading.lexicon import lexicon
from predigest.reading.text import letters, narrow, width

_LEAD = re.compile(r"([^:\v。]{1,32}+):(?!//)\s*")
_ORDINAL = re.compile(r"[\W_]*(?:[0-9.]+|[一二三四五六七八九十]+(?=、))?[\W_]*")
_TRIMMINGS = re.compile(r"^[\W\d]+|\(.*|(?:[\W\d]|(?<=\d)[年月日]|(?<=\d )[年月日])+$")
_FILLER = re.compile(
    r"[\W_0-9]+|\b(?:the|key|main|core|and|of|our|my|full)\b|主要|关键|核心|论文的|本文的?|我的?|[的与和及]"
)


@lru_cache(maxsize=4096)
def role_in(label: str) -> str:
    """The role of the first label word in the text, or nothing. An aside (`对我们的影响`) wins over the rest."""
    roles = [tags[0].removeprefix("label.") for _, _, tags in lexicon("label").find(label.lower().replace("_", " "))]
    if "aside" in roles:
        return "aside"
    return next((role for role in roles if role not in ("link", "summary")), roles[-1] if roles else "")


@lru_cache(maxsize=4096)
def role_of(label: str) -> str:
    """The role of a text that is nothing but a label, or nothing."""
    if len(label) > 48:
        return ""
    text = narrow(label).lower().replace("_", " ").partition("(")[0]
    text = text[_ORDINAL.match(text).end() :]  # type: ignore[union-attr]
    hits = lexicon("label").find(text)
    if not hits:
        return ""
    rest = text
    for start, end, _ in reversed(hits):
        rest = rest[:start] + " " + rest[end:]
    rest = _FILLER.sub("", rest)
    if width(rest) > (0 if rest.isascii() else 6):
        is_aside = not text.isascii() and width(text) <= 30 and role_in(text) == "aside"
        return "aside" if is_aside and hits[-1][1] >= len(text.strip()) - 2 else ""
    role = role_in(text)
    return "" if rest and role in ("link", "rating") else role


@lru_cache(maxsize=4096)
def is_collection(heading: str) -> bool:
    """Whether a heading stands over several unrelated things, or names only a date."""
    text = _TRIMMINGS.sub("", narrow(heading[:200]).lower())
    hits = lexicon("heading.collection").find(text) if width(text) <= 60 else []
    return not letters(text) or any(start == 0 or end == len(text) for start, end, _ in hits)


def is_tag_line(block: Block) -> bool:
    """A line of short fields set apart by dots or bars: `cs.CL · 2026-08-04 · arXiv:…`."""
    return block.kind == "text" and len(block.plain) < 160 and block.plain.count(" · ") + block.plain.count(" | ") > 1


def read_label(block: Block) -> None:
    """Fills in a block's half-width text, and the label that it opens with."""
    text = block.plain = narrow(block.text)
    if block.kind == "row":
        if len(block.cells) == 2 and (role := role_of(block.cells[0])):
            block.label, block.body = role, len(block.cells[0]) + 3
    elif block.kind in ("heading", "summary") or block.text == block.bold:
        role = role_of(block.text)
        names_paper = role and block.kind != "text" and ID_SPELLING.search(text)  # `## arXiv:2608.00902` opens an item
        block.label = "" if names_paper else role
        block.body = len(text) if block.label else 0
    if not block.label and block.kind in ("text", "entry") and ":" in text and (lead := _LEAD.match(text)):
        block.label = role_of(lead[1])
        block.body = lead.end() if block.label else 0
