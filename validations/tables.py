"""The landed tables. Each column is declared once, and gives both the Arrow and the pandera schema."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pyarrow as pa

TEXT, INT, REAL, FLAG, DAY, CLOCK = pa.string(), pa.int32(), pa.float64(), pa.bool_(), pa.date32(), pa.time64("us")
INSTANT = pa.timestamp("us", "UTC")  # give these in UTC: importing pandera makes Arrow ignore other zones
ARXIV_ID = r"^(?:[0-9]{4}\.[0-9]{3,7}|[a-z-]+/[0-9]{7})$"


class Column(NamedTuple):
    name: str
    type: Any
    nullable: bool = False
    between: tuple[float, float] | None = None
    pattern: str | None = None
    among: tuple[str, ...] | None = None


_SOURCE = Column("source_id", INT, between=(1, 2**31))
_ITEM = Column("item_no", INT, between=(0, 2**31))
_LINE = Column("line", INT, between=(1, 2**31))
_SHA256 = Column("sha256", TEXT, pattern="^[0-9a-f]{64}$")
_OFFSET = (-14 * 60, 14 * 60)

TABLES: dict[str, tuple[Column, ...]] = {
    "raw": (_SHA256, Column("size", pa.int64(), between=(0, 2**31)), Column("compressed", pa.large_binary())),
    "sources": (_SOURCE, _SHA256, Column("is_document", FLAG)),
    "files": (
        Column("path", TEXT, pattern="."),
        Column("kind", TEXT, among=("note", "card")),
        Column("producer", TEXT, True),
        Column("signature", TEXT),
        Column("modified_at", INSTANT),
        Column("path_day", DAY, True),
        Column("path_clock", CLOCK, True),
        Column("path_offset", INT, True, _OFFSET),
        Column("problem", TEXT, True),
        _SOURCE._replace(nullable=True),
    ),
    "document_versions": (
        Column("path", TEXT, pattern="."),
        Column("version_no", INT, between=(1, 2**31)),
        _SOURCE,
        Column("commit_id", TEXT, True),
        Column("label", TEXT),
        Column("version_at", INSTANT),
    ),
    "readings": (
        _SOURCE,
        Column("line_count", INT, between=(0, 2**31)),
        Column("language", TEXT, among=("zh", "en")),
        Column("stated_day", DAY, True),
        Column("clock_day", DAY, True),
        Column("clock", CLOCK, True),
        Column("clock_offset", INT, True, _OFFSET),
        Column("date_problem", TEXT, True),
        Column("is_empty", FLAG),
        Column("problem", TEXT, True),
        Column("warning", TEXT, True),
        Column("keywords", pa.list_(TEXT)),
    ),
    "items": (
        _SOURCE,
        _ITEM,
        _LINE,
        Column("kind", TEXT, among=("file", "section", "entry", "row", "part", "paragraph", "frame")),
        Column("title", TEXT),
        Column("headings", TEXT),
        Column("arxiv_id", TEXT, True, pattern=ARXIV_ID),
        Column("url", TEXT, True, pattern="(?i)^https?://"),
        Column("url_key", TEXT, True),
        Column("title_key", TEXT),
        Column("name_key", TEXT, True),
        Column("stars", REAL, True, (0, 5)),
        Column("group_line", INT, True),
        Column("is_titled", FLAG),
        Column("is_aside", FLAG),
        Column("prose_width", INT),
        Column("figures", INT),
        Column("text", pa.large_string()),
        Column("layout", TEXT),
    ),
    "links": (_SOURCE, _ITEM, _LINE, Column("url", TEXT, pattern="(?i)^https?://"), Column("url_key", TEXT)),
    "mentions": (
        _SOURCE,
        _ITEM,
        _LINE,
        Column("arxiv_id", TEXT, pattern=ARXIV_ID),
        Column("is_subject", FLAG),
        Column("is_malformed", FLAG),
        Column("name", TEXT),
        Column("quote_line", INT),
        Column("quote", TEXT),
        Column("gist", TEXT),
        Column("name_key", TEXT, True),
    ),
    "claims": (
        _SOURCE,
        _ITEM,
        Column("claim_no", INT),
        _LINE,
        Column("metric", TEXT),
        Column("value_low", REAL, between=(0, 1e30)),
        Column("value_high", REAL, between=(0, 1e30)),
        Column("value_error", REAL),
        Column("unit", TEXT),
        Column("qualifier", TEXT, among=("", "about", "up_to", "at_least", "average")),
        Column("change", TEXT, among=("", "up", "down")),
        Column("setup", pa.list_(TEXT)),
        Column("written", TEXT),
        Column("from_value", REAL, True),
        Column("operand_a", REAL, True),
        Column("operand_a_error", REAL, True),
        Column("operand_b", REAL, True),
        Column("operand_b_error", REAL, True),
        Column("operand_unit", TEXT, True),
        Column("operands_written", TEXT, True),
        Column("frame", pa.int64()),
        Column("quote", TEXT),
    ),
    "caveats": (
        _SOURCE,
        _ITEM,
        _LINE,
        Column("doubt", TEXT, among=("unverified", "internal", "setup", "no_code")),
        Column("is_serious", FLAG),
        Column("quote", TEXT),
    ),
}


def to_arrow(table: str, rows: Sequence[Sequence[Any]]) -> Any:
    """Rows in the declared column order, as an Arrow table."""
    columns = TABLES[table]
    values = zip(*rows, strict=True) if rows else [()] * len(columns)
    arrays = [pa.array(column_values, column.type) for column_values, column in zip(values, columns, strict=True)]
    return pa.table(arrays, names=[column.name for column in columns])
