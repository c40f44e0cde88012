"""A workspace: where its inputs and outputs are, which topics it has, and which day a moment belongs to."""

import os
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo

from predigest.config import CONFIG_NAME, Config, Settings, Topic, load_config
from predigest.errors import UsageError
from predigest.fingerprints import folder_fingerprint, program_fingerprint

NOTE_SUFFIXES = (".md", ".markdown", ".txt")
CATCH_ALL_TOPIC = "everything"


def revision_path(briefs: Path, topic: str, day: object, revision: int, suffix: str) -> Path:
    """Where a revision is kept once a later one has replaced it."""
    return briefs / topic / "revisions" / f"{day}.r{revision}.{suffix}"


@dataclass(frozen=True)
class Workspace:
    root: Path
    config: Config

    @classmethod
    def open(cls, folder: Path | str) -> "Workspace":
        """Reads the configuration. Nothing is written."""
        root = Path(folder).resolve()
        if not root.is_dir():
            raise UsageError(f"{folder}: no such workspace folder")
        return cls(root, load_config(root))

    @property
    def private(self) -> Path:
        return self.root / ".predigest"

    @property
    def briefs(self) -> Path:
        return self.root / "briefs"

    @property
    def history(self) -> Path:
        return self.briefs / "history.duckdb"

    @property
    def last_run_file(self) -> Path:
        """Like `pending_file`, a copy for `status`, which cannot wait for the warehouse."""
        return self.private / "last-run.json"

    @property
    def pending_file(self) -> Path:
        return self.private / "pending-deliveries.json"

    @property
    def templates(self) -> Path:
        return self.root / self.relative(self.config.templates)

    @cached_property
    def recipe(self) -> str:
        """The program and the template overrides that briefs and pages are made with."""
        return f"{program_fingerprint()}/{folder_fingerprint(self.templates)}"

    @cached_property
    def timezone(self) -> str:
        if self.config.timezone:
            return self.config.timezone
        from tzlocal import get_localzone_name

        try:
            return get_localzone_name() or "UTC"
        except (KeyError, ValueError) as error:
            raise UsageError(
                f"cannot tell this machine's time zone ({error}); set timezone in predigest.toml"
            ) from None

    def relative(self, path: Path | str) -> str:
        """A path as briefs and history spell it: from the workspace, with `/`."""
        return Path(os.path.relpath(self.root / Path(path).expanduser(), self.root)).as_posix()

    @cached_property
    def topics(self) -> dict[str, Settings]:
        """The configured topics, else one for each living document, else one that takes everything."""
        folder = self.root / self.relative(self.config.knowledge)
        documents = {
            re.sub(r"[^\w .+&()-]", "-", path.stem).strip(" .+&()-"): path
            for path in sorted(folder.iterdir() if folder.is_dir() else [])
            if path.suffix.lower() in NOTE_SUFFIXES and path.name[0] not in ".~" and path.stem.lower() != "readme"
        }
        topics = self.config.topics or {name: Topic() for name in documents if name} or {CATCH_ALL_TOPIC: Topic()}
        return {name: self._settings(name, topic, documents.get(name)) for name, topic in topics.items()}

    def _settings(self, name: str, topic: Topic, namesake: Path | None) -> Settings:
        document = topic.living_doc or namesake
        resolved = {
            "topic": name,
            "timezone": self.timezone,
            "cutoff": self.config.cutoff,
            "work_queue": self.relative(self.config.work_queue),
            "living_doc": self.relative(document) if document else None,
            "keywords": topic.keywords or ([] if document else ["*"]),
            "language": topic.language or self.config.language,
            "weights": topic.weights or self.config.weights,
        }
        return Settings.model_validate(dict(topic) | resolved)

    @property
    def has_inputs(self) -> bool:
        """False for a folder that is plainly not a workspace."""
        places = (self.config.inbox, self.config.paper_cards, self.config.knowledge, ".predigest", CONFIG_NAME)
        return any((self.root / self.relative(place)).exists() for place in places)

    def require_inputs(self) -> None:
        """Refuses to start a warehouse in the wrong folder."""
        if not self.has_inputs:
            raise UsageError(
                f"{self.root} has no {self.config.inbox}/ folder; use --workspace, or start with `predigest init`"
            )

    def select_topics(self, topic: str | None) -> list[Settings]:
        """That topic, or all of them."""
        if topic is not None and topic not in self.topics:
            raise UsageError(f"no topic {topic!r}; this workspace has: {', '.join(self.topics)}")
        return [self.topics[topic]] if topic else list(self.topics.values())

    def closes_at(self, day: date) -> datetime:
        """The end of a day's window. A cutoff that a clock change repeats counts at its second passing."""
        hours, minutes = map(int, self.config.cutoff.split(":"))
        wall = datetime.combine(day, time()) + timedelta(hours=hours, minutes=minutes)
        return max(wall.replace(tzinfo=ZoneInfo(self.timezone), fold=fold).astimezone(UTC) for fold in (0, 1))

    def day_of(self, moment: datetime) -> date:
        """The day whose window holds the moment."""
        day = moment.astimezone(ZoneInfo(self.timezone)).date() - timedelta(1)
        while self.closes_at(day) <= moment:
            day += timedelta(1)
        return day
