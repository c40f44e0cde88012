"""Every arXiv id written in a file, each with its line, its item and the name it goes by there."""

from bisect import bisect_left, bisect_right
from operator import itemgetter
from typing import NamedTuple

from predigest.reading.arxiv import ID_SPELLING, find_ids
from predigest.reading.block import Block
from predigest.reading.items import Item
from predigest.reading.labels import is_collection, role_of
from predigest.reading.passages import gist
from predigest.reading.text import clip, narrow, quote_at, sentence_spans
from predigest.reading.titles import clean_title, name_before


class Mention(NamedTuple):
    item_no: int
    line: int
    arxiv_id: str
    is_subject: bool  # the item is about this paper, as opposed to citing it
    is_malformed: bool
    name: str  # the title or name that the paper has here, if any
    quote_line: int
    quote: str
    gist: str  # what the item goes on to say, if it is about this paper


def find_mentions(text: str, items: list[Item]) -> list[Mention]:
    """Reads the source, not the visible text, so that ids in addresses, badges and comments count."""
    plain = narrow(text)
    found_ids = find_ids(plain)
    if not (found_ids and items):
        return []
    owners = sorted([(b.line, n, b) for n, item in enumerate(items) for b in item.blocks], key=itemgetter(0))
    lines = [owner[0] for owner in owners]
    mentions: dict[tuple[int, str], Mention] = {}
    line, offset = 1, 0
    for found in found_ids:
        line, offset = line + plain.count("\n", offset, found.start), found.start
        last = max(bisect_right(lines, line) - 1, 0)
        _, item_no, block = owners[last]
        if last and lines[last - 1] == lines[last]:  # an HTML table on one line
            sharing = owners[bisect_left(lines, lines[last]) : last + 1]
            _, item_no, block = next((owner for owner in sharing if _shows(owner[2], found.arxiv_id)), owners[last])
        known = mentions.get((item_no, found.arxiv_id))
        if known and known.name:
            continue
        item = items[item_no]
        is_subject = item.paper == found.arxiv_id
        name = _name(item, block, found.arxiv_id, is_subject)
        if name or not known:
            quote = _quote(block, found.arxiv_id, item, is_subject)
            mentions[item_no, found.arxiv_id] = Mention(
                item_no,
                line,
                found.arxiv_id,
                is_subject,
                found.is_malformed,
                name,
                *quote,
                gist(item) if is_subject else "",
            )
    return list(mentions.values())


def _shows(block: Block, paper: str) -> bool:
    return paper in block.plain or any(paper in url for _, url in block.links)


def _name(item: Item, block: Block, paper: str, is_subject: bool) -> str:
    head = item.blocks[0]
    is_own_title = is_subject and item.title and not (role_of(item.title) or _is_generic(item))
    if is_own_title and (block is head or block.kind == "field") and item.is_titled:
        return item.title
    name = ""
    for text, url in block.links:
        if paper in url and not ID_SPELLING.search(text) and not role_of(text):
            name = name or clean_title(text)
    if not name and not (block.label == "link" and is_own_title) and (at := block.plain.find(paper)) >= 0:
        name = name_before(block.text, at)
        if not name and not is_own_title and not clean_title(block.text[block.body : at]):
            name = clip(clean_title(block.text[at:]), 120)
            name = "" if narrow(name).startswith("(") else name
    if role_of(name):
        name = ""
    return item.title if is_own_title and (not name or (item.is_titled and name in item.title)) else name


def _is_generic(item: Item) -> bool:
    return item.kind in ("file", "section") and len(item.title) < 16 and is_collection(item.title)


def _quote(block: Block, paper: str, item: Item, is_subject: bool) -> tuple[int, str]:
    if is_subject:
        block = next((b for b in item.blocks[:8] if item.title and item.title[:20] in b.text), block)
    at = max(block.plain.find(paper), 0)
    start, end = next(((s, e) for s, e in sentence_spans(block.text) if e > at + 4), (0, len(block.text)))
    return quote_at(block.text, block.line, start, end, at, 160)
