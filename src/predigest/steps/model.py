"""Decides which days need a brief, and builds their models."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any

import duckdb

from predigest.briefing.facts import FACTS
from predigest.config import Settings
from predigest.steps.render import start_drafting
from predigest.steps.run import Job, Run
from predigest.warehouse.database import literal, records, scalar
from predigest.warehouse.models import Models


def plan(run: Run) -> None:
    """A requested day is made under today's settings. Any other day whose inputs changed keeps those it had."""
    run.jobs = []
    for current in run.workspace.select_topics(run.request.topic):
        if problem := document_problem(run, current.living_doc):
            run.fail(current.topic, f"the living document {current.living_doc} is unusable: {problem}")
            continue
        known = {row["day"]: row for row in records(run.db, f"from brief_days where topic = {literal(current.topic)}")}
        requested = {*run.request.days, *_missed_days(run, current.topic, known)}
        groups: dict[str, list[date]] = defaultdict(list, {current.model_dump_json(): list(requested)})
        for day in known.keys() - requested:
            groups[known[day]["settings"]].append(day)
        for settings, calendar in groups.items():
            _plan_job(run, settings, calendar, requested, known)
    queue = run.workspace.relative(run.workspace.config.work_queue)
    if problem := document_problem(run, queue):
        run.summary.warnings.append(f"{queue}: set aside: {problem}")


def document_problem(run: Run, path: str | None) -> str | None:
    """Why the document, as it is on disk now, cannot be used. It is noted for `quarantine`."""
    problem: str | None = run.document_problems.get(path or "") or scalar(
        run.db,
        f"select problem from document_versions join readings using (source_id) where path = {literal(path)}"
        " order by version_no desc limit 1",
    )
    if path and problem:
        run.document_problems[path] = problem
    return problem


def _missed_days(run: Run, topic: str, known: dict[date, dict[str, Any]]) -> list[date]:
    """For a scheduled run: the days without a brief since the schedule last briefed the topic."""
    if run.request.command != "scheduled":
        return []
    day = run.request.days[0]
    since = scalar(
        run.db,
        "select max(last_day) from runs join brief_days on day = last_day"
        f" where command = 'scheduled' and topic = {literal(topic)} and last_day < {literal(day)}",
    ) or max((briefed for briefed in known if briefed < day), default=day)
    return [missed for n in range(1, (day - since).days) if (missed := since + timedelta(n)) not in known]


def _plan_job(
    run: Run, settings: str, calendar: list[date], requested: set[date], known: dict[date, dict[str, Any]]
) -> None:
    models, recipe = Models(run.db, Settings.model_validate_json(settings), calendar), run.workspace.recipe
    models.build("day_inputs")
    days = []
    for day, inputs in models.db.execute("select day, all_inputs from day_inputs order by day").fetchall():
        last = known.get(day)
        if not last or last["all_inputs"] != inputs:
            days.append(day)
        elif day in requested:
            if (last["settings"], last["recipe"]) == (settings, recipe):
                run.summary.unchanged += 1
            else:
                days.append(day)
    if days:
        run.workers.gatekeeper.warm_up()
        models.set_days("days", days)
        run.jobs.append(Job(models, days, requested, known))


def model(run: Run) -> None:
    """Builds every model once over all of a job's days."""
    if not run.jobs:
        return
    with run.reporter.progress("Modelling days", sum(len(job.days) for job in run.jobs)) as advance:
        for job in run.jobs:
            try:
                job.models.build(*FACTS, "gate_days", "gate_citations")
            except (duckdb.ProgrammingError, duckdb.DataError, duckdb.OutOfMemoryException) as error:
                run.fail(job.models.settings.topic, f"a model failed: {error}")
            advance(len(job.days))
    start_drafting(run)
