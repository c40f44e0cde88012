"""Retracts a note. Its bytes and the revisions that quoted it stay in history."""

from datetime import UTC, datetime
from pathlib import Path

from predigest.errors import UsageError
from predigest.steps.land import land_notes
from predigest.steps.run import Reporter, Request, Run
from predigest.steps.workers import Workers
from predigest.warehouse.database import literal, open_warehouse, scalar, transaction
from predigest.warehouse.loads import Load
from predigest.workspace import Workspace


def set_forgotten(workspace: Workspace, path: Path, is_forgotten: bool, reporter: Reporter) -> str:
    """Returns the note's path as history spells it."""
    spellings = [workspace.relative(one) for one in (path, path.absolute(), path.resolve())]
    with open_warehouse(workspace.private, reporter.say) as db, Workers() as workers:
        # So that a note can be retracted before any run has seen it.
        land_notes(Run(workspace, Request("run", []), db, reporter, workers, 0, datetime.now(UTC)))
        name: str | None = scalar(
            db, f"select coalesce(moved_to, path) from files where list_contains({literal(spellings)}, path)"
        )
        if name is None:
            raise UsageError(f"{path}: no such note or card, in {workspace.root} or in its history")
        with transaction(db):
            Load(db).record(0)
            db.execute(f"update files set is_forgotten = {is_forgotten} where path = {literal(name)}")
    return name
