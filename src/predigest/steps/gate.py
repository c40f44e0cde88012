"""Puts the finished days through Great Expectations, and records its results for each day."""

from predigest.steps.run import Run
from predigest.warehouse.database import insert_arrow

_TABLES = {
    "papers": "select topic, day, arxiv_id, concat_ws('/', status, reason) as standing from paper_list, settings",
    "citations": "from gate_citations",
    "days": "from gate_days",
}


def gate(run: Run) -> None:
    """A topic with a blocked day publishes nothing in this run."""
    if not run.jobs:
        return
    run.reporter.say("Checking the finished days")
    import pyarrow as pa

    tables = {
        table: pa.concat_tables(job.models.db.sql(query).to_arrow_table() for job in run.jobs)
        for table, query in _TABLES.items()
    }
    verdicts = run.workers.gatekeeper.judge(tables)
    days = [(job.models.settings.topic, day) for job in run.jobs for day in job.days]
    results = [
        {
            "run_id": run.run_id,
            "topic": topic,
            "day": day,
            "expectation": name,
            "severity": severity,
            "is_met": (topic, day) not in unmet,
        }
        for name, severity, unmet in verdicts
        for topic, day in days
    ]
    insert_arrow(run.db, "validations", pa.Table.from_pylist(results))
    broken: dict[str, list[str]] = {}
    for name, severity, unmet in verdicts:
        for topic in sorted({topic for topic, _ in unmet}):
            missed = sorted(str(day) for other, day in unmet if other == topic)
            where = ", ".join(missed[:5]) + (f" and {len(missed) - 5} more days" if len(missed) > 5 else "")
            if severity == "block":
                broken.setdefault(topic, []).append(f"expected that {name}, which fails on {where}")
            else:
                run.summary.warnings.append(f"{topic}: expected that {name}, which is not so on {where}")
    for topic, misses in broken.items():
        run.fail(topic, f"publication is blocked: {'; '.join(misses)}")
