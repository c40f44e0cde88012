"""Lands every version of the living documents and the work queue, each with its time."""

from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

from predigest.errors import PredigestError, UnreadableError
from predigest.reading.dates import Stamp
from predigest.steps import git
from predigest.steps.land import MAX_NOTE_BYTES, read_bounded
from predigest.steps.run import Run
from predigest.steps.scan import signature_of
from predigest.warehouse.database import get_meta, literal, records, set_meta, transaction
from predigest.warehouse.loads import Load

MAX_DOCUMENT_BYTES = 50 * 2**20


def land_documents(run: Run) -> None:
    """A document that cannot be landed is noted in `document_problems`, which fails its topics later."""
    topics = run.workspace.topics.values()
    paths = {settings.work_queue: False for settings in topics} | {s.living_doc: True for s in topics if s.living_doc}
    for path, is_living in paths.items():
        try:
            _Versions(run, path, is_living).land()
        except FileNotFoundError:
            if is_living:
                run.document_problems[path] = "missing"
        except OSError as error:
            run.document_problems[path] = f"cannot be read: {error.strerror}"
        except UnreadableError as error:
            run.document_problems[path] = str(error)


class _Versions:
    def __init__(self, run: Run, path: str, is_living: bool) -> None:
        self.run, self.db, self.path, self.is_living = run, run.db, path, is_living
        self.file = (run.workspace.root / path).resolve()
        self.limit = MAX_DOCUMENT_BYTES if is_living else MAX_NOTE_BYTES
        self.load = Load(run.db)
        self.these = f"document_versions where path = {literal(path)}"

    def land(self) -> None:
        status = self.file.stat()
        if not self.file.is_file():
            raise UnreadableError("not a file")
        try:
            head = git.head_of(self.file)
        except PredigestError as error:
            head = ""
            self.run.summary.warnings.append(f"{self.path}: its git history cannot be read: {error}")
        signature = f"{signature_of(status)}/{head}"
        if get_meta(self.db, f"document:{self.path}") == signature:
            return
        data = read_bounded(self.file, self.limit)
        landed = {row["commit_id"] for row in records(self.db, f"select commit_id from {self.these}")}
        for commit in git.commits_of(self.file) if head else []:
            if commit.commit_id not in landed and (old := git.content_of(self.file, commit, self.limit)) is not None:
                self._add(old, commit.committed_at, commit.commit_id)
        self._add(data, datetime.fromtimestamp(status.st_mtime, UTC), None)
        set_meta(self.db, f"document:{self.path}", signature)

    def _add(self, data: bytes, moment: datetime, commit_id: str | None) -> None:
        source_id = self.load.add(data, self.is_living)
        versions = records(
            self.db, f"select * replace (epoch(version_at) as version_at) from {self.these} order by version_no"
        )
        if versions and versions[-1]["source_id"] == source_id and not commit_id:
            return
        label, stamp = _header_of(data)
        stated = None if commit_id else self._stated_at(stamp, moment)
        if stated and (not versions or stated.timestamp() > versions[-1]["version_at"]):
            moment = stated
        number = versions[-1]["version_no"] + 1 if versions else 1
        twins = [version for version in versions if version["source_id"] == source_id]
        with transaction(self.db):
            self.load.record(1)
            if commit_id and twins and not twins[-1]["commit_id"]:  # landed before it was committed
                self.db.execute(f"delete from {self.these} and version_no = {twins[-1]['version_no']}")
            self.load.insert(
                "document_versions", [(self.path, number, source_id, commit_id, label, moment.astimezone(UTC))]
            )

    def _stated_at(self, stamp: Stamp, modified_at: datetime) -> datetime | None:
        """Of a living document with a date and no time, the day's end is assumed, so no baseline is too new."""
        if not stamp.day:
            return None
        zone = ZoneInfo(self.run.workspace.timezone)
        if stamp.clock:
            offset = stamp.offset_minutes
            return datetime.combine(
                stamp.day, stamp.clock, zone if offset is None else timezone(timedelta(minutes=offset))
            )
        if modified_at.astimezone(zone).date() == stamp.day:
            return modified_at
        return datetime.combine(stamp.day, time(23, 59) if self.is_living else time(), zone)


def _header_of(data: bytes) -> tuple[str, Stamp]:
    from predigest.reading.document import read_version
    from predigest.reading.text import decode

    with suppress(UnreadableError):  # extraction reports it
        return read_version(decode(data[:16384])[0])
    return "", Stamp()
