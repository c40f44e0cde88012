"""Keeps notes' text as text in Markdown, and makes the addresses that a brief links to."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from predigest.errors import UnreadableError
from predigest.reading.dates import stamp_in_path
from predigest.reading.text import clip

_SPECIAL = re.compile(
    r"[\\`*\[\]<|_&~](?:(?<![_&~])|(?<=_)(?:(?<![^\W_]_)|(?![^\W_]))|(?<=&)(?=#?\w{1,32};)|(?<=~)(?=.*~))"
)
_BLOCK_MARKER = re.compile(r"(?=>|#+ |[+-](?: |--))|[0-9]{1,9}(?=[.)] )")  # ends where the backslash goes
_TEX = re.compile(
    r"\\(?:text(?:it|bf|sc|tt)|emph|mathbf|mathrm)\{([^{}]*)\}|\$?\\(times|%|sim)\$?|\$(?=[0-9.]+ ?\\times)"
)
_SYMBOL = re.compile(r"\$([A-Za-zΑ-ω])\$")
_TEX_SIGNS = {"times": "×", "%": "%", "sim": "~", None: ""}


def readable(text: object) -> str:
    """The text on one line, with the TeX that abstracts use for emphasis and `×` resolved."""
    plain = " ".join(str(text).split())
    plain = _SYMBOL.sub(r"\1", plain) if "$" in plain else plain
    return _TEX.sub(lambda found: found[1] or _TEX_SIGNS[found[2]], plain) if "\\" in plain else plain


def markdown_text(text: object) -> str:
    """Inline text that no Markdown renderer takes for markup, a link, an image or a table's column."""
    plain = _SPECIAL.sub(lambda found: "&lt;" if found[0] == "<" else "\\" + found[0], readable(text))
    marker = _BLOCK_MARKER.match(plain)
    return f"{marker[0]}\\{plain[marker.end() :]}" if marker else plain


def file_link(path: str, line: int | None = None) -> str:
    """The address of a workspace file, from a brief in `briefs/<topic>/`."""
    safe = re.sub(r"[^\w/.~-]", lambda found: quote(found[0]), path)
    return f"../../{safe}" + (f"#L{line}" if line else "")


def citation_label(at: dict[str, Any]) -> str:
    """`jay 1050:16`: the producer, the time in the file's name if it has one, and the line."""
    return f"{_source_label(at['path'], at.get('producer'))}:{at['line']}"


@lru_cache(maxsize=1024)
def _source_label(path: str, producer: str | None) -> str:
    if not producer:
        return clip(path.rpartition("/")[2], 24)
    with suppress(UnreadableError):
        if clock := stamp_in_path(path).clock:
            return f"{producer} {clock:%H%M}"
    return producer


def web_link(url: str) -> str:
    """A note's http(s) address, with everything encoded that could end a link."""
    return quote(url, safe="/:?#@!$&+,;=%~") if re.match(r"(?i)https?://", url) else "#"


def arxiv_link(paper: str) -> str:
    return f"https://arxiv.org/abs/{quote(paper)}"


def paper_page(paper: str) -> str:
    """A paper's page, from the top of the site."""
    return f"papers/{paper.replace('/', '_')}.html"


def host_of(url: str) -> str:
    return re.sub(r"(?i)^https?://(?:www\.)?|[/?#].*", "", url)


def stars(rating: float | None) -> str:
    return "★" * int(rating) + "½" * (rating % 1 > 0) if rating else ""
