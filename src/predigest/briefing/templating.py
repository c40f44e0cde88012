"""The Jinja2 environment: built-in templates, overridden by those in the workspace."""

import traceback
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateError,
    TemplateSyntaxError,
)

import predigest.templates
from predigest.briefing import escaping
from predigest.errors import UsageError
from predigest.reading.text import clip
from predigest.reading.titles import short_title

_BUILT_IN = Path(predigest.templates.__file__).parent


class _Environment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Keys first: a brief is dictionaries, and the failed attribute look-up would dominate rendering."""
        return obj[attribute] if obj.__class__ is dict and attribute in obj else super().getattr(obj, attribute)


@cache
def _environment(overrides: Path) -> Environment:
    built_in = FileSystemLoader(_BUILT_IN)
    environment = _Environment(
        loader=ChoiceLoader([FileSystemLoader(overrides, "utf-8-sig"), built_in, PrefixLoader({"built-in": built_in})]),
        autoescape=lambda name: bool(name and name.endswith((".html.j2", ".xml.j2"))),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "md": escaping.markdown_text,
        "readable": escaping.readable,
        "file_link": escaping.file_link,
        "web_link": escaping.web_link,
        "arxiv_link": escaping.arxiv_link,
        "paper_page": escaping.paper_page,
        "host": escaping.host_of,
        "stars": escaping.stars,
        "cite": escaping.citation_label,
        "clip": clip,
        "short": short_title,
        "percent": lambda share: f"{share:.0%}",
    }
    return environment


def look_for_overrides() -> None:
    """Call it before a batch of pages: a process that lives on would not notice an override that was added."""
    _environment.cache_clear()


def render_template(overrides: Path, name: str, **context: Any) -> str:
    """A broken override is an error that names its file and line."""
    try:
        return _environment(overrides).get_template(name).render(context)
    except TemplateSyntaxError as error:
        raise UsageError(f"{error.filename}, line {error.lineno}: {error.message}") from None
    except (TemplateError, ArithmeticError, LookupError, TypeError, ValueError, RecursionError) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")]
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(overrides)] or frames
        place = f"{own[-1].filename}, line {own[-1].lineno}" if own else str(overrides / name)
        raise UsageError(f"{place}: {error}") from None
