"""From modelled facts to the bytes of a brief. This is what worker processes run."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import orjson

from predigest.briefing.compose import Composer
from predigest.briefing.facts import FACTS
from predigest.briefing.placement import Placer
from predigest.briefing.series import RunningSeries, find_series
from predigest.briefing.templating import render_template
from predigest.briefing.view import view_of
from predigest.briefing.wording import wording
from predigest.config import Settings
from predigest.reading.document import Document, read_document
from predigest.reading.text import decode, printable, source_lines
from predigest.warehouse.raw import RawSource, decompress

_CONTEXT_LINES, _CONTEXT_CHARACTERS, _CITED_CHARACTERS = 2, 200, 1500


@dataclass
class Order:
    settings: Settings
    templates: Path
    facts: dict[date, dict[str, str]]  # for each day and model, its rows as JSON
    sources: dict[int, RawSource]


@dataclass
class Draft:
    day: date
    markdown: str
    json: str
    html: str
    headline: str
    own_inputs: str
    all_inputs: str
    facts_hash: str
    sets_hash: str
    markdown_hash: str
    html_hash: str


def draft_days(order: Order) -> list[Draft]:
    """The briefs of the ordered days."""
    return [_draft(order, day) for day in order.facts]


@lru_cache(maxsize=2)
def _baseline(source: RawSource) -> tuple[Document, Placer, list[str]]:
    text = decode(decompress(source.compressed, source.size))[0]
    document = read_document(text)
    return document, Placer(document), text.split("\n")


@lru_cache(maxsize=2)
def _series(source: RawSource, settings: str) -> list[RunningSeries]:
    return find_series(_baseline(source)[0], Settings.model_validate_json(settings).series)


def _hash(text: str | bytes) -> str:
    return sha256(text.encode() if isinstance(text, str) else text).hexdigest()[:24]


def _draft(order: Order, day: date) -> Draft:
    facts = {name: orjson.loads(order.facts[day].get(name, "[]")) for name in FACTS}
    for rows in facts.values():
        rows.sort(key=lambda row: (row["position"], row.get("arxiv_id") or ""))
    header = facts["day_headers"][0]
    placer, series, lines = None, [], dict[str, list[str]]()
    if header["baseline"]:
        source = order.sources[header["baseline"]["source_id"]]
        _, placer, lines[header["baseline"]["path"]] = _baseline(source)
        series = _series(source, order.settings.model_dump_json())
    brief = Composer(order.settings, facts, placer, series).compose(day)
    cited = [*facts["day_sources"], *(at for flag in facts["flags"] for at in flag["evidence"])]
    source_ids = {row["path"]: row["source_id"] for row in cited}

    def context(path: str, line: int) -> list[tuple[int, str]]:
        """The numbered lines around a citation."""
        if path not in lines:
            raw = order.sources.get(source_ids.get(path, 0))
            lines[path] = source_lines(decompress(raw.compressed, raw.size)) if raw else []
        around = enumerate(
            lines[path][max(line - 1 - _CONTEXT_LINES, 0) : line + _CONTEXT_LINES], max(line - _CONTEXT_LINES, 1)
        )
        limits = {line: _CITED_CHARACTERS}
        return [
            (n, printable(text[:limit]) + "…" * (len(text) > limit))
            for n, text in around
            if text.strip() and (limit := limits.get(n, _CONTEXT_CHARACTERS))
        ]

    say = wording(brief["language"])
    shown = {"brief": brief, "view": view_of(brief, say), "say": say}
    json = orjson.dumps(brief, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    markdown = render_template(order.templates, "brief.md.j2", **shown)
    html = render_template(order.templates, "brief.html.j2", **shown, context=context)
    hashes = (_hash(json), _hash(orjson.dumps(_sets(brief))), _hash(markdown), _hash(html))
    headline = (
        f"{len(brief['net_new'])} net-new, {len(brief['carried_over'])} carried over, {brief['status']['main']} main"
    )
    return Draft(day, markdown, json.decode(), html, headline, header["own_inputs"], header["all_inputs"], *hashes)


def _sets(brief: dict[str, Any]) -> list[Any]:
    """What earlier days decide in a brief, in a form that does not depend on how it is worded."""
    return [
        sorted(paper["arxiv_id"] for paper in brief["net_new"]),
        sorted((paper["arxiv_id"], paper["reason"]) for paper in brief["carried_over"]),
        sorted((row["producer"], row["absent_days"]) for row in brief["coverage"]),
    ]
