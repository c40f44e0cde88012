"""Renders the modelled days and records each changed brief as a new revision."""

from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING, Any

from predigest.briefing.facts import FACTS
from predigest.steps.run import Job, Run, Written
from predigest.warehouse.database import insert_arrow, literal, scalar, transaction
from predigest.warehouse.raw import fetch_raw

if TYPE_CHECKING:
    from predigest.briefing.drafting import Draft, Order

_DAYS_FETCHED, _DAYS_ORDERED = 96, 6
_LARGE_DAYS = 80


def start_drafting(run: Run) -> None:
    """In a large run, workers begin while the gate judges. Nothing is recorded before its verdict."""
    if _is_large(run):
        run.jobs[0].drafts = _drafts(run, run.jobs[0])
        run.db.execute("checkpoint")  # now, and not at the end with the workers idle


def _is_large(run: Run) -> bool:
    return sum(len(job.days) for job in run.jobs) > _LARGE_DAYS


def _drafts(run: Run, job: Job) -> Iterator[list["Draft"]]:
    from predigest.briefing.drafting import draft_days
    from predigest.briefing.templating import look_for_overrides

    look_for_overrides()
    return run.workers.map(draft_days, _orders(run, job), _is_large(run))


def render(run: Run) -> None:
    """Commits as it goes, so that an interrupted backfill keeps the days it finished."""
    if not run.jobs:
        return
    with run.reporter.progress("Writing briefs", sum(len(job.days) for job in run.jobs)) as advance:
        for job in run.jobs:
            waiting: list[Draft] = []
            try:
                for drafts in job.drafts or _drafts(run, job):
                    waiting += drafts
                    advance(len(drafts))
                    if len(waiting) >= _DAYS_FETCHED or drafts[-1].day == job.days[-1]:
                        _record(run, job, waiting)
                        waiting = []
            except (LookupError, TypeError, ValueError, ArithmeticError) as error:
                run.fail(
                    job.models.settings.topic, f"its briefs could not be composed ({type(error).__name__}: {error})"
                )
    run.workers.dismiss()


def _orders(run: Run, job: Job) -> Iterator["Order"]:
    from predigest.briefing.drafting import Order

    db, templates = job.models.db, run.workspace.templates
    for start in range(0, len(job.days), _DAYS_FETCHED):
        days = job.days[start : start + _DAYS_FETCHED]
        within = f"day between {literal(days[0])} and {literal(days[-1])}"
        facts: dict[date, dict[str, str]] = {day: {} for day in days}
        for name in FACTS:
            as_json = "'[' || string_agg(to_json(row), ',') || ']'"
            query = f"select day, {as_json} from {name} as row where {within} group by day"
            for day, rows in db.execute(query).fetchall():
                facts[day][name] = rows
        cited = dict(
            db.execute(
                f"select day, list(source_id) from gate_citations where is_quoted and {within} group by day"
            ).fetchall()
        )
        sources = {
            source.source_id: source for source in fetch_raw(db, sorted({n for ids in cited.values() for n in ids}))
        }
        for first in range(0, len(days), _DAYS_ORDERED):
            some = days[first : first + _DAYS_ORDERED]
            needed = {n: sources[n] for day in some for n in cited.get(day, [])}
            yield Order(job.models.settings, templates, {day: facts[day] for day in some}, needed)


def _is_revised(draft: "Draft", last: dict[str, Any], is_requested: bool, recipe: str) -> bool:
    """A new template or program alone revises only the days that were asked for."""
    if is_requested:
        return (last["facts_hash"], last["markdown_hash"]) != (draft.facts_hash, draft.markdown_hash)
    is_same_program = last["recipe"].partition("/")[0] == recipe.partition("/")[0]
    if is_same_program or last["own_inputs"] != draft.own_inputs:
        return bool(last["facts_hash"] != draft.facts_hash)
    return bool(last["sets_hash"] != draft.sets_hash)


def _record(run: Run, job: Job, drafts: list["Draft"]) -> None:
    import pyarrow as pa

    from predigest.briefing.changes import describe_changes

    db, topic, recipe = run.db, job.models.settings.topic, run.workspace.recipe
    brief_id = scalar(db, "select coalesce(max(brief_id), 0) from briefs")
    briefs, days, written = [], [], []
    with transaction(db):
        for draft in drafts:
            last, is_requested = job.known.get(draft.day), draft.day in job.requested
            state: dict[str, Any] = (last or {"topic": topic, "day": draft.day, "revision": 0}) | {
                "settings": job.models.settings.model_dump_json(),
                "own_inputs": draft.own_inputs,
                "all_inputs": draft.all_inputs,
            }
            made = {"recipe": recipe, "html_hash": draft.html_hash}
            if not last or _is_revised(draft, last, is_requested, recipe):
                brief_id += 1
                before = last and scalar(db, f"select json from briefs where brief_id = {last['brief_id']}")
                changes = describe_changes(before, draft.json) if before else ""
                state |= made | {"brief_id": brief_id, "revision": state["revision"] + 1, "sizes": ""}
                state |= {name: getattr(draft, name) for name in ("facts_hash", "sets_hash", "markdown_hash")}
                briefs.append(
                    {name: state[name] for name in ("brief_id", "topic", "day", "revision")}
                    | {
                        "run_id": run.run_id,
                        "changes": changes,
                        "markdown": draft.markdown,
                        "json": draft.json,
                        "html": draft.html,
                    }
                )
                written.append(Written(topic, draft.day, state["revision"], changes, draft.headline))
            elif is_requested or last["recipe"] == recipe:
                run.summary.unchanged += is_requested
                if last["html_hash"] != draft.html_hash:  # the same brief, with other lines around its citations
                    db.execute("update briefs set html = ? where brief_id = ?", [draft.html, last["brief_id"]])
                    state["sizes"] = ""
                state |= made
            days.append(state)
        listed = ", ".join(literal(draft.day) for draft in drafts)
        db.execute(f"delete from brief_days where topic = {literal(topic)} and day in ({listed})")
        insert_arrow(db, "brief_days", pa.Table.from_pylist(days))
        insert_arrow(db, "briefs", pa.Table.from_pylist(briefs))
    run.summary.written += written
