"""Opens a run and records how it ended: in the `runs` table, and in a small file that `status` can always read."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from predigest.files import write_together
from predigest.steps.deliver import alert
from predigest.steps.run import Reporter, Request, Run
from predigest.steps.workers import Workers
from predigest.warehouse.database import literal, locked, open_warehouse, scalar
from predigest.workspace import Workspace


@contextmanager
def open_run(workspace: Workspace, request: Request, reporter: Reporter) -> Iterator[Run]:
    """Holds the lock, the warehouse and the workers for the length of a run."""
    workspace.select_topics(request.topic)
    with ExitStack() as stack:
        folder = _scratch_copy(workspace, reporter, stack) if request.dry_run else workspace.private
        db = stack.enter_context(open_warehouse(folder, reporter.say))
        run_id = scalar(db, "select coalesce(max(run_id), 0) + 1 from runs")
        days = ", ".join(literal(pick(request.days, default=None)) for pick in (min, max))
        # It counts as interrupted until it says otherwise, which a killed run never does.
        db.execute(
            f"insert into runs values ({run_id}, '{request.command}', now(), null, 'interrupted', {days}, 0, 0, null)"
        )
        run = Run(workspace, request, db, reporter, stack.enter_context(Workers()), run_id, datetime.now(UTC))
        _write_status(run, "running")
        try:
            yield run
        except Exception as error:
            run.summary.failures["*"] = str(error)
            _record_failure(run)
            raise
        _write_status(run, "failed" if run.summary.failures else "succeeded")


def _scratch_copy(workspace: Workspace, reporter: Reporter, stack: ExitStack) -> Path:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="predigest-")))
    if workspace.private.is_dir():
        with locked(workspace.private, reporter.say):
            for path in workspace.private.glob("warehouse.duckdb*"):
                if path.is_file():
                    shutil.copyfile(path, folder / path.name)
    return folder


def _message(run: Run) -> str | None:
    return (
        "; ".join(text if topic == "*" else f"{topic}: {text}" for topic, text in run.summary.failures.items()) or None
    )


def close_run(run: Run) -> None:
    """Completes the run's row, before history is published with it."""
    summary = run.summary
    run.db.execute(
        f"update runs set finished_at = now(), outcome = '{'failed' if summary.failures else 'succeeded'}',"
        f" notes_landed = {summary.notes_landed}, briefs_written = {len(summary.written)},"
        f" message = {literal(_message(run))} where run_id = {run.run_id}"
    )


def _record_failure(run: Run) -> None:
    """As far as it still can be: the failure may be a full disk."""
    with suppress(duckdb.Error):
        close_run(run)
    _write_status(run, "failed")
    alert(run)


def _write_status(run: Run, outcome: str) -> None:
    if run.request.dry_run:
        return
    with suppress(OSError):
        status = {
            "run_id": run.run_id,
            "command": run.request.command,
            "started_at": run.started_at.isoformat(timespec="seconds"),
            "outcome": outcome,
            "message": _message(run),
            "notes_landed": run.summary.notes_landed,
            "briefs_written": len(run.summary.written),
        }
        write_together({run.workspace.last_run_file: json.dumps(status).encode()}, durable=False)
