"""The Prefect flows. Each step of the pipeline is a task."""

import re
from contextvars import ContextVar
from datetime import UTC, date, datetime, timedelta

from predigest.flows.environment import turn_telemetry_off

turn_telemetry_off()

from prefect import flow, get_run_logger, task
from prefect.artifacts import create_markdown_artifact
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State
from prefect.runtime import flow_run

from predigest.errors import PredigestError
from predigest.flows.pipeline import Step, run_pipeline
from predigest.steps.run import LogReporter, Reporter, Request, Run, Summary, days_between
from predigest.workspace import Workspace

__all__ = ["backfill", "daily", "run"]

watcher: ContextVar[Reporter | None] = ContextVar("watcher", default=None)  # set by the command line


class TopicsFailedError(PredigestError):
    """Fails the flow run, after the other topics were published."""

    def __init__(self, message: str, summary: Summary | None = None) -> None:
        super().__init__(message)
        self.summary = summary


def _is_passing_trouble(_task: object, _task_run: object, state: State[object]) -> bool:
    return isinstance(state.data, OSError)


def _call_as_task(step: Step, run: Run) -> None:
    @task(
        name=step.name,
        cache_policy=NO_CACHE,
        persist_result=False,
        retries=step.retries,
        retry_delay_seconds=[1, 5],
        retry_condition_fn=_is_passing_trouble,
    )
    def take_step() -> None:
        step.action(run)

    take_step()


def _brief(workspace: Workspace, request: Request) -> Summary:
    logger = get_run_logger()
    summary = run_pipeline(workspace, request, watcher.get() or LogReporter(logger.info), _call_as_task)
    for warning in summary.warnings:
        logger.warning("%s", warning)
    for one in summary.written:
        if one.revision > 1:
            logger.info("Revised %s %s (revision %d): %s", one.topic, one.day, one.revision, one.changes)
    logger.info("Briefs written: %d, unchanged: %d", len(summary.written), summary.unchanged)
    # One artifact for each topic, whatever the length of the range.
    for settings in workspace.select_topics(request.topic):
        path = workspace.briefs / settings.topic / f"{max(request.days)}.md"
        if path.exists() and settings.topic not in summary.failures:
            key = "brief-" + re.sub("[^a-z0-9-]", lambda found: f"{ord(found[0]):x}", settings.topic.lower())
            create_markdown_artifact(path.read_text("utf-8"), key[:200], f"{settings.topic}, {max(request.days)}")
    if summary.failures:
        raise TopicsFailedError("; ".join(f"{topic}: {why}" for topic, why in summary.failures.items()), summary)
    return summary


@flow(name="predigest-run", persist_result=False)
def run(workspace: str, day: date | None = None, topic: str | None = None, deliver: bool = True) -> Summary:
    """Briefs a day, by default the one whose window is open, and revises the days whose inputs changed."""
    opened = Workspace.open(workspace)
    return _brief(opened, Request("run", [day or opened.day_of(datetime.now(UTC))], topic, deliver=deliver))


@flow(name="predigest-daily", persist_result=False)
def daily(workspace: str, topic: str | None = None) -> Summary:
    """Briefs the last window that had closed at the scheduled time, and any days missed since the last one."""
    opened = Workspace.open(workspace)
    day = opened.day_of(flow_run.scheduled_start_time) - timedelta(1)
    return _brief(opened, Request("scheduled", [day], topic, deliver=True))


@flow(name="predigest-backfill", persist_result=False)
def backfill(
    workspace: str, first_day: date, last_day: date, topic: str | None = None, deliver: bool = False
) -> Summary:
    """Briefs a range of days, both ends included, under the current configuration and templates."""
    return _brief(
        Workspace.open(workspace), Request("backfill", days_between(first_day, last_day), topic, deliver=deliver)
    )
