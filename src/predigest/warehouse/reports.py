"""What `status`, `why` and the site's paper pages ask of history."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any

from predigest.warehouse.database import Database, is_held, literal, records, sql_files
from predigest.warehouse.history import open_history
from predigest.workspace import Workspace


def report(db: Database, name: str, **values: object) -> list[dict[str, Any]]:
    """The rows of a query in `sql/reports/`, with its `$names` filled in."""
    query = sql_files("reports")[name]
    for key, value in values.items():
        query = query.replace(f"${key}", literal(value))
    return records(db, query)


def status_of(workspace: Workspace) -> dict[str, Any]:
    """The last run, the days without a brief, who is absent, and what is set aside or undelivered."""
    paths = (workspace.last_run_file, workspace.pending_file)
    last_run, pending = (json.loads(path.read_bytes()) if path.exists() else None for path in paths)
    if last_run and last_run["outcome"] == "running" and not is_held(workspace.private / "lock"):
        last_run["outcome"] = "interrupted"
    found: dict[str, Any] = {name: [] for name in ("topics", "gaps", "absences", "quarantine")}
    if workspace.history.exists():
        last_closed = workspace.day_of(datetime.now(UTC)) - timedelta(1)
        with open_history(workspace) as db:
            found = {name: report(db, name, topics=list(workspace.topics), last_closed=last_closed) for name in found}
    return {"last_run": last_run, **found, "pending_deliveries": pending or []}


def timelines(db: Database, papers: list[str] | None) -> dict[str, dict[str, Any]]:
    """For those papers, or all that were briefed: who said what and when, each verdict, and where it is filed."""
    found: dict[str, dict[str, Any]] = {}

    def timeline(paper: str) -> dict[str, Any]:
        return found.setdefault(
            paper, {"arxiv_id": paper, "known": False, "title": None, "mentions": [], "briefs": [], "filed": []}
        )

    for paper in papers or []:
        timeline(paper)
    for part in ("briefs", "filed", "mentions"):
        for row in report(db, f"paper_{part}", papers=papers):
            one = timeline(row.pop("arxiv_id"))
            one[part].append(row)
            one["known"], one["title"] = True, one["title"] or row.get("title")
    return found
