"""The checks that need the workspace: cited notes exist, figures stand in them, and the sets are true and whole."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from predigest.audit.outline import Brief, Finding, paths_in
from predigest.claims.item import ClaimRow, read_block
from predigest.claims.quantities import Quantity, read_quantities
from predigest.config import Settings
from predigest.errors import PredigestError, UnreadableError
from predigest.reading.text import decode, letters, narrow
from predigest.steps.documents import land_documents
from predigest.steps.extract import extract
from predigest.steps.land import land_notes
from predigest.steps.ledger import open_run
from predigest.steps.model import document_problem
from predigest.steps.run import LogReporter, Request, Run
from predigest.warehouse.database import Database, records
from predigest.warehouse.models import Models
from predigest.warehouse.raw import decompress, fetch_raw
from predigest.workspace import NOTE_SUFFIXES, Workspace


def audit_against(
    brief: Brief, workspace: Workspace, topic: str | None, day: date | None, say: Callable[[str], None]
) -> list[Finding]:
    """Works on a scratch copy of the warehouse, brought up to date, so the workspace is left as it is."""
    settings, day = _topic_of(brief, workspace.select_topics(topic)), day or brief.day
    with open_run(workspace, Request("run", [], dry_run=True), LogReporter(say)) as run:
        for step in (land_notes, land_documents, extract):
            step(run)
        findings = _citations(brief, workspace, run.db)
        if settings and day:
            return findings + _sets(brief, run, settings, day)
    say("The brief's title does not give its topic and day, so its sets were not checked; use --topic and --day.")
    return findings


def _topic_of(brief: Brief, topics: list[Settings]) -> Settings | None:
    title = letters(brief.blocks[0].text) if brief.blocks else ""
    named = [settings for settings in topics if letters(settings.topic) in title or len(topics) == 1]
    return max(named, key=lambda settings: len(settings.topic), default=None)


def _citations(brief: Brief, workspace: Workspace, db: Database) -> list[Finding]:
    versions = db.execute(
        "select path, list(source_id) from (select path, source_id from note_versions union all"
        " select path, source_id from document_versions) group by path"
    ).fetchall()
    landed, known = dict(versions), {row[0] for row in db.execute("select path from files").fetchall()}
    missing: dict[str, int] = {}
    for block in brief.blocks:
        for path in paths_in(block):
            if path.lower().endswith(NOTE_SUFFIXES) and not (
                path in landed or path in known or (workspace.root / path).exists()
            ):
                missing.setdefault(path, block.line)
    findings = [
        Finding("missing_note", line, f"{path} is cited, but does not exist.") for path, line in missing.items()
    ]
    documents = [settings.living_doc for settings in workspace.topics.values()]
    for increment in brief.increments:
        cited = [path for block in increment for path in paths_in(block) if path in landed]
        if cited:
            claims = [claim for block in increment for claim in read_block(block) if claim.unit or claim.from_value]
            for paths in (cited, documents):  # a figure that the notes lack may be quoted from the living document
                stated = (
                    _quantities(db, [n for path in set(paths) for n in landed.get(path, [])[-20:]]) if claims else []
                )
                claims = [claim for claim in claims if not _stands(claim, stated)]
            findings += [
                Finding("ungrounded", c.line, f"{c.written} is in none of the notes that this increment cites.")
                for c in claims
            ]
    return list(dict.fromkeys(findings))


def _quantities(db: Database, source_ids: list[int]) -> list[Quantity]:
    found = []
    for source in fetch_raw(db, source_ids):
        with suppress(UnreadableError):
            text = narrow(decode(decompress(source.compressed, source.size))[0]).lower()
            for quantity in read_quantities(text.replace("*", "").replace("_", " ").replace("\n", " ")):
                found += [quantity, *filter(None, [quantity.origin])]
    return found


def _stands(claim: ClaimRow, stated: list[Quantity]) -> bool:
    def is_stated(value: float, error: float) -> bool:
        return any(
            abs(value - end) <= error * 1.001
            or (not one.unit and claim.unit in ("s", "B") and f"{end:g}" in claim.written)
            for one in stated
            if one.unit in (claim.unit, "") or not claim.unit
            for end in (one.low, one.high)
        )

    values = [(claim.value_low, claim.value_error), (claim.value_high, claim.value_error)]
    if claim.from_value:
        values.append((claim.from_value, claim.from_value / 200))
    return all(is_stated(*value) for value in values)


def _sets(brief: Brief, run: Run, settings: Settings, day: date) -> list[Finding]:
    if problem := document_problem(run, settings.living_doc):
        raise PredigestError(f"the living document {settings.living_doc} is unusable: {problem}")
    if "net_new" not in brief.listings:
        return []
    listed = brief.listings["net_new"]
    carried = brief.listings["carried_over"].papers if "carried_over" in brief.listings else {}
    models = Models(run.db, settings, [day])
    models.set_days("days", [day])
    models.build("paper_list")
    papers = {row["arxiv_id"]: row for row in records(models.db, "from paper_list order by position")}
    filed = dict(models.db.execute("select arxiv_id, line from baseline_papers").fetchall())
    seen = dict(models.db.execute("from first_sightings").fetchall())
    findings = []
    for paper, line in listed.papers.items():
        if paper in filed:
            findings.append(
                Finding("not_new", line, f"{paper} is not net-new: {settings.living_doc}:{filed[paper]} cites it.")
            )
        elif seen.get(paper, day) < day:
            findings.append(Finding("not_new", line, f"{paper} is not net-new: it was on topic on {seen[paper]}."))
        elif paper not in papers:
            findings.append(
                Finding("not_in_notes", line, f"{paper} is listed as net-new, but no on-topic item of {day} has it.")
            )
    for paper, row in papers.items():
        if row["status"] == "net_new" and paper not in listed.papers:
            how = "is listed as carried over" if paper in carried else "is missing"
            message = f"{paper} ({row['title'] or 'untitled'}) is net-new, but {how}; see {row['path']}:{row['line']}."
            findings.append(Finding("missed", carried.get(paper, listed.title.line), message))
    return findings
