"""One load: raw bytes and validated rows that commit together with their ledger entry."""

from hashlib import sha256
from typing import Any

from predigest.warehouse.database import Database, insert_arrow, literal, scalar
from predigest.warehouse.raw import compress


class Load:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._sources: dict[tuple[str, bool], int] | None = None
        self._raw: list[tuple[str, int, bytes]] = []
        self._new_sources: list[tuple[int, str, bool]] = []

    def add(self, data: bytes, is_document: bool) -> int:
        """The source id of these bytes, which are stored only if they are new."""
        if self._sources is None:
            rows = self._db.execute("select sha256, is_document, source_id from sources").fetchall()
            self._sources = {row[:2]: row[2] for row in rows}
        digest = sha256(data).hexdigest()
        if (digest, is_document) not in self._sources:
            if (digest, not is_document) not in self._sources:
                self._raw.append((digest, len(data), compress(data)))
            self._sources[digest, is_document] = len(self._sources) + 1
            self._new_sources.append((len(self._sources), digest, is_document))
        return self._sources[digest, is_document]

    def record(self, files: int) -> int:
        """Writes the bytes and the ledger entry, within the caller's transaction. Returns the load's id."""
        load_id: int = scalar(self._db, "select coalesce(max(load_id), 0) + 1 from loads")
        self._db.execute(f"insert into loads values ({load_id}, now(), {files})")
        self.insert("raw", self._raw)
        self.insert("sources", self._new_sources)
        self._raw, self._new_sources = [], []
        return load_id

    def insert(self, table: str, rows: list[Any], into: str | None = None) -> list[str]:
        """`insert_valid` for rows given as tuples."""
        if not rows:
            return []
        from predigest.validations.tables import to_arrow

        return insert_valid(self._db, table, to_arrow(table, rows), into)


def insert_valid(db: Database, table: str, rows: Any, into: str | None = None) -> list[str]:
    """Inserts the Arrow rows that pass pandera. The others go to quarantine; returns a warning for each."""
    from predigest.validations.rows import split_rows

    valid, rejected = split_rows(table, rows)
    insert_arrow(db, into or table, valid)
    warnings = []
    for row, reason in rejected:
        values = [row.get("source_id"), row.get("path"), row.get("line"), reason, str(row)[:2000]]
        db.execute(f"insert into rejected_rows values ({', '.join(map(literal, values))})")
        path = row.get("path") or scalar(db, f"select min(path) from files where source_id = {literal(values[0])}")
        warnings.append(f"{path}: a row was set aside: {reason}")
    return warnings
