"""Raw bytes, stored once by hash and compressed."""

from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


class RawSource(NamedTuple):
    source_id: int
    is_document: bool
    size: int
    compressed: bytes


@cache
def _codec() -> Any:
    import pyarrow as pa

    return pa.Codec("lz4")


def compress(data: bytes) -> bytes:
    """An LZ4 frame, which Arrow brings along."""
    return bytes(_codec().compress(data, asbytes=True))


def decompress(compressed: bytes, size: int) -> bytes:
    """The reverse of `compress`."""
    return bytes(_codec().decompress(compressed, size, asbytes=True)) if size else b""


def fetch_raw(db: "DuckDBPyConnection", source_ids: list[int]) -> list[RawSource]:
    """The stored bytes of those sources."""
    if not source_ids:
        return []
    ids = ", ".join(map(str, source_ids))
    # A literal list reaches the table scan, which then reads only the blocks that hold those rows.
    rows = db.sql(
        f"select raw.rowid, source_id, is_document from sources join raw using (sha256) where source_id in ({ids})"
    ).fetchall()
    places = ", ".join(str(row[0]) for row in rows)
    stored = {
        row[0]: row[1:]
        for row in db.sql(f"select rowid, size, compressed from raw where rowid in ({places})").fetchall()
    }
    return sorted(RawSource(source_id, is_document, *stored[place]) for place, source_id, is_document in rows)
