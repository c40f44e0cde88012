"""Makes the files under `briefs/` match the warehouse. This is also what repairs them after a crash."""

import os
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any

from predigest.files import write_together
from predigest.steps.run import Run
from predigest.warehouse.database import records
from predigest.workspace import revision_path

FORMATS = {"md": "markdown", "json": "json", "html": "html"}  # file suffix and column
_DAYS_AT_ONCE = 200
_DAYS_SYNCED = 50  # more are left to the system to flush: after a power cut, the next run restores them


def archive(run: Run) -> None:
    """Writes each day whose files are new, missing or of the wrong size."""
    folder = run.workspace.briefs
    stale = [
        brief_id
        for topic, day, brief_id, sizes in run.db.execute(
            "select topic, day, brief_id, sizes from brief_days"
        ).fetchall()
        if not sizes or sizes != _sizes(folder, topic, day)
    ]
    stale += [
        brief_id
        for topic, day, brief_id, revision in run.db.execute(
            "select topic, day, brief_id, unnest(range(1, revision)) from brief_days where revision > 1"
        ).fetchall()
        if not all(revision_path(folder, topic, day, revision, suffix).exists() for suffix in FORMATS)
    ]
    for start in range(0, len(stale), _DAYS_AT_ONCE):
        latest = ", ".join(map(str, stale[start : start + _DAYS_AT_ONCE]))
        every = run.db.execute(
            f"select brief_id from briefs semi join (from brief_days where brief_id in ({latest})) using (topic, day)"
        ).fetchall()
        rows = records(run.db, f"from briefs where brief_id in ({', '.join(str(row[0]) for row in every)})")
        rows.sort(key=lambda row: (row["topic"], row["day"], row["revision"]))
        written = []
        for (topic, day), group in groupby(rows, lambda row: (row["topic"], row["day"])):
            revisions = list(group)
            write_together(_contents(run, revisions), durable=len(stale) <= _DAYS_SYNCED)
            written.append(f"({revisions[-1]['brief_id']}, '{_sizes(folder, topic, day)}')")
        run.db.execute(
            f"update brief_days set sizes = new.sizes from (values {', '.join(written)}) as new(brief_id, sizes)"
            " where brief_days.brief_id = new.brief_id"
        )


def _sizes(folder: Path, topic: str, day: object) -> str:
    try:
        return "/".join(str(os.stat(f"{folder}/{topic}/{day}.{suffix}").st_size) for suffix in FORMATS)  # noqa: PTH116
    except OSError:
        return ""


def _contents(run: Run, revisions: list[dict[str, Any]]) -> dict[Path, bytes]:
    *earlier, latest = revisions
    folder, topic, day = run.workspace.briefs, latest["topic"], latest["day"]
    contents = {
        path: revision[column].encode()
        for revision in earlier
        for suffix, column in FORMATS.items()
        if not (path := revision_path(folder, topic, day, revision["revision"], suffix)).exists()
    }
    shown = folder / topic / f"{day}.md"
    found = shown.read_bytes() if shown.is_file() else b""
    if found and all(found != revision["markdown"].encode() for revision in revisions):
        kept = folder / topic / "revisions" / f"{day}.found-{sha256(found).hexdigest()[:8]}.md"
        contents[kept] = found
        run.summary.warnings.append(f"{run.workspace.relative(shown)} was changed by someone else; kept as {kept.name}")
    return contents | {
        shown.with_name(f"{day}.{suffix}"): latest[column].encode() for suffix, column in FORMATS.items()
    }
