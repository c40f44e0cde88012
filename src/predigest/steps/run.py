"""What a run is asked to do, what its steps share, and what it reports."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any, Literal, Protocol

from predigest.errors import UsageError
from predigest.steps.workers import Workers
from predigest.warehouse.database import Database
from predigest.warehouse.models import Models
from predigest.workspace import Workspace


@dataclass(frozen=True)
class Request:
    command: Literal["run", "backfill", "scheduled"]
    days: list[date]
    topic: str | None = None
    dry_run: bool = False
    deliver: bool = False


class Reporter(Protocol):
    def say(self, message: str) -> None: ...

    def progress(self, label: str, total: int) -> AbstractContextManager[Callable[[int], None]]: ...


class LogReporter:
    """Reports to a logger, for runs that nobody watches."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say

    def say(self, message: str) -> None:
        self._say(message)

    @contextmanager
    def progress(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        self._say(f"{label}: {total}")
        yield lambda _: None


@dataclass
class Written:
    topic: str
    day: date
    revision: int
    changes: str  # what differs from the revision before
    headline: str


@dataclass
class Summary:
    notes_landed: int = 0
    written: list[Written] = field(default_factory=list)
    unchanged: int = 0
    warnings: list[str] = field(default_factory=list)  # files set aside, odd volumes, failed deliveries
    failures: dict[str, str] = field(default_factory=dict)  # by topic
    notices: list[str] = field(default_factory=list)  # what else was written or sent


@dataclass
class Job:
    """The days of one topic that are briefed under one set of settings."""

    models: Models
    days: list[date]
    requested: set[date]  # the others are looked at again only because their inputs changed
    known: dict[date, dict[str, Any]]  # rows of `brief_days`
    drafts: Iterator[Any] | None = None  # if drafting has begun


@dataclass
class Run:
    workspace: Workspace
    request: Request
    db: Database
    reporter: Reporter
    workers: Workers
    run_id: int
    started_at: datetime
    summary: Summary = field(default_factory=Summary)
    jobs: list[Job] = field(default_factory=list)
    document_problems: dict[str, str] = field(default_factory=dict)  # by path

    def fail(self, topic: str, message: str) -> None:
        """Ends one topic's part in the run. The other topics go on."""
        self.summary.failures.setdefault(topic, message)
        self.jobs = [job for job in self.jobs if job.models.settings.topic != topic]


def days_between(first: date, last: date) -> list[date]:
    """Both ends included."""
    if first > last:
        raise UsageError(f"the first day, {first}, is after the last, {last}")
    return [first + timedelta(n) for n in range((last - first).days + 1)]
