"""YAML front matter, read as a stream of events so that nothing is ever expanded or constructed."""

import re
from typing import NamedTuple

import yaml

from predigest.errors import UnreadableError
from predigest.reading.text import printable

MAX_DEPTH = 100
_MAX_EXPANDED_NODES = 10_000
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_KEY_LINE = re.compile(r"([^\s:：#-][^:：\n]{0,40})[:：][ \t\u3000]*(.*)")
# A title or a comment may stand above the opening fence.
_OPENING = re.compile(
    r"\s{0,200}(?:(?P<title>[^\n]{1,300})\n\s{0,200})??(?:---|\+\+\+)[ \t]*\n(?=\s{0,9}[\w\"'-]{1,40} ?[:：=])"
)
_CLOSING = re.compile(r"^(?:---|\.\.\.|\+\+\+)[ \t]*$", re.MULTILINE)


class Field(NamedTuple):
    key: str
    value: str
    line: int


def split_front_matter(text: str) -> tuple[list[Field], str, list[str]]:
    """The top-level fields, the text with the front matter's lines left blank, and warnings."""
    opening = _OPENING.match(text)
    if not opening:
        return [], text, []
    start, warnings = opening.end(), []
    fence = text.rfind("\n", 0, start - 1) + 1
    closing = _CLOSING.search(text, start)
    if opening["title"] and not (closing and _is_all_fields(text[start : closing.start()])):
        return [], text, []
    body = re.compile(r"\n\n#{1,6} ").search(text, start, closing.start() if closing else len(text))
    if closing and not body:
        end, resume = closing.span()
    else:
        blank = text.find("\n\n", start)
        end = resume = blank if blank >= 0 else len(text)
        warnings.append("the front matter is never closed; it was read up to the first blank line")
    first_line = text.count("\n", 0, start) + 1
    source = re.sub(r"(?m)^([\w-]+) ?= ?", r"\1: ", text[start:end]) if text[fence] == "+" else text[start:end]
    try:
        fields = _yaml_fields(source, first_line)
    except yaml.YAMLError as error:
        if "nesting" in str(error):  # libyaml's own limit, met while it looks ahead
            raise UnreadableError(f"the front matter is nested over {MAX_DEPTH} deep") from None
        fields = []
    if not fields:
        lines = enumerate(source.split("\n"), first_line)
        fields = [Field(m[1].strip().lower(), m[2].strip("\"' "), n) for n, x in lines if (m := _KEY_LINE.match(x))]
        if "：" not in source or len(fields) < len(source.strip().split("\n")):
            warnings.append("the front matter is not valid YAML; it was read line by line")
    return fields, text[:fence] + "\n" * text.count("\n", fence, resume) + text[resume:], warnings


def _is_all_fields(source: str) -> bool:
    """Tells front matter below a title from ordinary text between two rules."""
    return "\n\n" not in source.strip() and all(
        _KEY_LINE.match(line) or line[:1] in " -\t" for line in source.split("\n")
    )


def _yaml_fields(source: str, first_line: int) -> list[Field]:
    fields: list[Field] = []
    opened: list[tuple[str | None, int]] = []
    anchor_sizes: dict[str | None, int] = {}
    nodes = aliased = line = 0
    key: str | None = None
    values: list[str] = []
    for event in iter(_LOADER(source).get_event, None):
        nodes += 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, nodes))
            if len(opened) > MAX_DEPTH:
                raise UnreadableError(f"the front matter is nested over {MAX_DEPTH} deep")
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            anchor_sizes[anchor] = nodes - before
        elif isinstance(event, yaml.AliasEvent):
            nodes += anchor_sizes.get(event.anchor, 1)
            aliased += anchor_sizes.get(event.anchor, 1)
            if aliased > _MAX_EXPANDED_NODES:
                raise UnreadableError("the front matter's YAML aliases expand without bound")
        elif isinstance(event, yaml.ScalarEvent):
            if key is None:
                key, values = event.value, []
                continue
            if not values and event.start_mark:
                line = first_line + event.start_mark.line + (event.style in ("|", ">"))
            values.append(event.value)
        if key is not None and len(opened) == 1:
            value = ", ".join(values)
            value = value if value.isprintable() else " ".join(printable(value).split())
            fields.append(Field(key.lower(), value.strip(), line or first_line))
            key = None
    return fields
