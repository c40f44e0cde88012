"""Extracts every landed source that has not been read yet, validates the rows and stores them."""

from collections.abc import Iterator
from typing import Any

from predigest.fingerprints import reader_fingerprint
from predigest.steps.run import Run
from predigest.warehouse.database import Database, get_meta, scalar, set_meta, sql_files, transaction
from predigest.warehouse.loads import insert_valid
from predigest.warehouse.raw import RawSource, fetch_raw

_DERIVED = ("readings", "items", "links", "mentions", "claims", "caveats", "matched_sources", "matched_items")
_BATCH_BYTES = 2**20
_FETCH_BYTES = 12 * 2**20
_COMMIT_BYTES = 24 * 2**20
_LARGE_BYTES = 8 * 2**20


def extract(run: Run) -> None:
    """After an upgrade that changes the reader, everything is read again from the raw bytes."""
    db = run.db
    if get_meta(db, "reader") != reader_fingerprint():
        with transaction(db):
            db.execute(
                "".join(f"truncate {table};" for table in _DERIVED) + "delete from rejected_rows where path is null"
            )
            set_meta(db, "reader", reader_fingerprint())
    unread = db.execute(
        "select source_id, size from sources anti join readings using (source_id) join raw using (sha256) order by all"
    ).fetchall()
    if unread:
        _read(run, unread)
    last_load = str(scalar(db, "select max(load_id) from loads"))
    if get_meta(db, "moves") != last_load:  # after reading, as a stub is never taken to have moved
        with transaction(db):
            db.execute(sql_files("statements")["record_moves"])
            set_meta(db, "moves", last_load)


def _read(run: Run, unread: list[tuple[int, int]]) -> None:
    from predigest.steps.extraction import extract_batch

    batches = _batches(run.db, unread)
    if address := run.workspace.config.dask.address:
        results = run.workers.map_on_dask(extract_batch, batches, address)
    else:
        results = run.workers.map(extract_batch, batches, sum(size for _, size in unread) > _LARGE_BYTES)
    waiting: list[dict[str, Any]] = []
    with run.reporter.progress("Reading files", len(unread)) as advance:
        for tables in results:
            waiting.append(tables)
            advance(tables["readings"].num_rows)
            if sum(tables["items"].nbytes for tables in waiting) >= _COMMIT_BYTES:
                _store(run, waiting)
                waiting = []
        if waiting:
            _store(run, waiting)
    problems = run.db.execute(sql_files("statements")["reading_problems"].replace("$first", str(unread[0][0])))
    run.summary.warnings += [f"{path}: {problem}" for path, problem in problems.fetchall()]


def _batches(db: Database, unread: list[tuple[int, int]]) -> Iterator[list[RawSource]]:
    sizes = dict(unread)
    for fetched in _by_size(list(sizes), sizes, _FETCH_BYTES):
        sources = {source.source_id: source for source in fetch_raw(db, fetched)}
        for batch in _by_size(fetched, sizes, _BATCH_BYTES):
            yield [sources[source_id] for source_id in batch]


def _by_size(source_ids: list[int], sizes: dict[int, int], limit: int) -> Iterator[list[int]]:
    start = total = 0
    for end, source_id in enumerate(source_ids, 1):
        total += sizes[source_id] + 500
        if total >= limit or end == len(source_ids):
            yield source_ids[start:end]
            start, total = end, 0


def _store(run: Run, batches: list[dict[str, Any]]) -> None:
    import pyarrow as pa

    from predigest.validations.claims import judge_claims

    with transaction(run.db):
        for table in batches[0]:
            rows = pa.concat_tables(tables[table] for tables in batches)
            run.summary.warnings += insert_valid(run.db, table, judge_claims(rows) if table == "claims" else rows)
