"""Turns raw bytes into rows. This is what worker processes and Dask workers run, so it touches no file."""

from collections import defaultdict
from typing import Any

from predigest.claims.item import read_item
from predigest.errors import UnreadableError
from predigest.reading.arxiv import find_ids
from predigest.reading.document import read_document
from predigest.reading.items import Item
from predigest.reading.keywords import draw_keywords
from predigest.reading.links import canonical, urls_in
from predigest.reading.note import read_note
from predigest.reading.passages import pack, prose_width
from predigest.reading.text import decode, language_of, letters, narrow
from predigest.reading.titles import name_in
from predigest.validations.tables import to_arrow
from predigest.warehouse.raw import RawSource, decompress

EXTRACTED_TABLES = ("readings", "items", "links", "mentions", "claims", "caveats")
Rows = dict[str, list[tuple[Any, ...]]]


def extract_batch(sources: list[RawSource]) -> dict[str, Any]:
    """An Arrow table for each of the extracted tables."""
    rows: Rows = {table: [] for table in EXTRACTED_TABLES}
    for source in sources:
        for table, found in _extract(source).items():
            rows[table] += found
    return {table: to_arrow(table, found) for table, found in rows.items()}


def _extract(source: RawSource) -> Rows:
    try:
        text, warnings = decode(decompress(source.compressed, source.size))
        return (_document_rows if source.is_document else _note_rows)(source.source_id, text, warnings)
    except UnreadableError as error:
        problem = str(error)
    except Exception as error:  # one odd file must not stop every day's brief; the fault stays visible in quarantine
        problem = f"the reader failed ({type(error).__name__}: {error})"
    return {"readings": [(source.source_id, 0, "en", None, None, None, None, None, False, problem, None, [])]}


def _reading(source_id: int, text: str) -> tuple[int, int, str]:
    return source_id, text.count("\n") + (not text.endswith("\n")), language_of(text[:6000])


def _note_rows(source_id: int, text: str, warnings: list[str]) -> Rows:
    note = read_note(text)
    rows: Rows = defaultdict(list)
    for item_no, item in enumerate(note.items):
        _add_item(source_id, item_no, item, rows)
    rows["mentions"] = [(source_id, *mention, letters(name_in(mention.name)) or None) for mention in note.mentions]
    is_empty = note.is_empty and not rows["claims"]
    warning = "; ".join(warnings + note.warnings) or None
    stamps = (note.dated.day, *note.timed, note.date_problem or None)
    rows["readings"] = [(*_reading(source_id, text), *stamps, is_empty, None, warning, [])]
    return rows


def _document_rows(source_id: int, text: str, warnings: list[str]) -> Rows:
    """Of a living document, the warehouse keeps the ids and links it cites, and the entries that state figures."""
    document = read_document(text)
    rows: Rows = defaultdict(list)
    for item_no, entry in enumerate(document.entries):
        _add_item(source_id, item_no, entry.as_item(), rows, only_with_claims=True)
    filed = [entry for entry in reversed(document.entries) if len(entry.papers) == 1 and not entry.section.is_unfiled]
    titles = {entry.papers[0]: (entry.line, entry.title) for entry in filed}
    plain, lines = narrow(text), dict[str, int]()
    line, offset = 1, 0
    for found in find_ids(plain):
        line, offset = line + plain.count("\n", offset, found.start), found.start
        if not found.is_malformed:
            lines.setdefault(found.arxiv_id, line)
    for paper, line in lines.items():
        line, title = titles.get(paper, (line, ""))
        name_key = letters(name_in(title)) or None
        rows["mentions"].append((source_id, 0, line, paper, bool(title), False, title, line, title, "", name_key))
    reading = (*_reading(source_id, text)[:2], document.language, None, None, None, None, None, False, None)
    rows["readings"] = [(*reading, "; ".join(warnings) or None, draw_keywords(document))]
    return rows


def _add_item(source_id: int, item_no: int, item: Item, rows: Rows, only_with_claims: bool = False) -> None:
    claims, caveats = read_item(item)
    for block in item.blocks:
        if block.links or "://" in block.plain:
            rows["links"] += [(source_id, item_no, block.line, url, canonical(url)) for url in urls_in(block)]
    if only_with_claims and not claims:
        return
    rows["claims"] += [(source_id, item_no, n, *claim) for n, claim in enumerate(claims)]
    rows["caveats"] += [(source_id, item_no, *caveat) for caveat in caveats]
    title_key, url_key = letters(item.title), item.url and canonical(item.url)
    if url_key and "/" not in url_key and letters(url_key.partition(".")[0]) not in title_key:
        url_key = ""  # a site's front page tells no story from another
    rows["items"].append(
        (
            source_id,
            item_no,
            item.blocks[0].line,
            item.kind,
            item.title,
            "\n".join(item.headings),
            item.paper or None,
            item.url or None,
            url_key or None,
            title_key,
            letters(name_in(item.title)) or None,
            item.stars,
            item.group_line,
            item.is_titled,
            item.is_aside,
            prose_width(item),
            len(claims),
            *pack(item),
        )
    )
