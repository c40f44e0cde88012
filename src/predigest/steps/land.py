"""Lands new and changed notes and cards: their bytes by hash, and a version for each path."""

import os
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from predigest.errors import UnreadableError
from predigest.reading.dates import Stamp, stamp_in_path
from predigest.steps.run import Run
from predigest.steps.scan import Found, scan
from predigest.warehouse.database import literal, sql_files, transaction
from predigest.warehouse.loads import Load

MAX_NOTE_BYTES = 5 * 2**20
_LOAD_BYTES = 48 * 2**20


def land_notes(run: Run) -> None:
    """One transaction for each load, so that an interrupted landing resumes where it stopped."""
    db = run.db
    known = dict(db.execute("select path, signature from files where gone_load_id is null").fetchall())
    changed = [found for found in scan(run.workspace) if known.pop(found.path, None) != found.signature]
    if known:
        with transaction(db):
            load_id = Load(db).record(0)
            db.execute(
                f"update files set gone_load_id = {load_id} where path in (select unnest({literal(list(known))}))"
            )
    if not changed:
        return
    if run.request.days:
        run.workers.gatekeeper.warm_up()
    # In order of date, so that one day's rows lie together in every table.
    dated = sorted(((*_path_stamp(found), found) for found in changed), key=lambda one: (str(one[0].day), one[2].path))
    with run.reporter.progress("Landing files", len(dated)) as advance:
        for batch in _batches(dated):
            _land(run, batch)
            advance(len(batch))


def _path_stamp(found: Found) -> tuple[Stamp, str | None]:
    try:
        return stamp_in_path(found.below), found.problem
    except UnreadableError as error:
        return Stamp(), str(error)


def _batches(dated: list[tuple[Stamp, str | None, Found]]) -> Iterator[list[tuple[Stamp, str | None, Found]]]:
    start = size = 0
    for end, (_, _, found) in enumerate(dated, 1):
        size += min(found.size, MAX_NOTE_BYTES)
        if size >= _LOAD_BYTES or end == len(dated):
            yield dated[start:end]
            start, size = end, 0


def _land(run: Run, batch: list[tuple[Stamp, str | None, Found]]) -> None:
    load, rows = Load(run.db), list[tuple[Any, ...]]()
    for stamp, problem, found in batch:
        source_id, signature = None, found.signature
        try:
            if not problem:
                source_id = load.add(read_bounded(found.location, MAX_NOTE_BYTES), is_document=False)
        except FileNotFoundError:
            continue
        except UnreadableError as error:
            problem = str(error)
        except OSError as error:
            problem, signature = f"cannot be read: {error.strerror}", "try again"
        if problem:
            run.summary.warnings.append(f"{found.path}: set aside: {problem}")
        modified_at = datetime.fromtimestamp(found.modified, UTC)
        rows.append((found.path, found.kind, found.producer, signature, modified_at, *stamp, problem, source_id))
    with transaction(run.db):
        load_id = load.record(len(rows))
        run.db.execute(
            "create or replace temp table arrived as"
            " select * exclude (first_load_id, gone_load_id, moved_to, is_forgotten) from files limit 0"
        )
        run.summary.warnings += load.insert("files", rows, into="arrived")
        run.db.execute(sql_files("statements")["land_files"].replace("$load", str(load_id)))
    run.summary.notes_landed += run.db.sql(f"from note_versions where load_id = {load_id}").shape[0]


def read_bounded(path: Path | str, limit: int) -> bytes:
    """A file's bytes, refused without reading them if there are too many."""
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        if os.fstat(file.fileno()).st_size <= limit and len(data := file.readall()) <= limit:
            return data
    raise UnreadableError(f"larger than {limit // 2**20} MB")
