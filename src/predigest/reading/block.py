"""The unit that both the Markdown and the HTML reader produce: one visible line of a file."""

from dataclasses import dataclass, field
from typing import Literal

from predigest.errors import UnreadableError
from predigest.reading.front_matter import MAX_DEPTH

Kind = Literal["heading", "text", "entry", "row", "code", "rule", "summary", "end", "field"]


@dataclass(slots=True)
class Block:
    """A heading, a list entry, a table row or a line of a paragraph, with any lines that a sentence wraps onto."""

    kind: Kind
    line: int
    level: int = 0  # of a heading; for the rest, how many lists enclose the block
    text: str = ""
    bold: str = ""  # the first bold run
    links: list[tuple[str, str]] = field(default_factory=list)  # text and address
    opens: bool = True  # whether it is the first line of its paragraph
    number: int | None = None  # in an ordered list
    cells: tuple[str, ...] = ()
    header: tuple[str, ...] = ()  # of a row's table
    plain: str = ""  # the text in half width
    label: str = ""  # what the line's own label says it is, a key of the `label` word table
    body: int = 0  # where the text after the label starts
    papers: list[str] | None = None  # the ids that it writes or links, once someone has asked


def check_depth(depth: int) -> None:
    """Refuses nesting that only a broken or hostile file has."""
    if depth > MAX_DEPTH:
        raise UnreadableError(f"nested over {MAX_DEPTH} deep")
